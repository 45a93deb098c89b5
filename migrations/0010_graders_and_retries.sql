ALTER TABLE `evaluation_results` ADD `grader_spent` text;--> statement-breakpoint
ALTER TABLE `evaluations` ADD `grader` text;--> statement-breakpoint
ALTER TABLE `evaluations` ADD `retries` integer DEFAULT 0 NOT NULL;