ALTER TABLE `runs` ADD `feedback_score` real;--> statement-breakpoint
ALTER TABLE `runs` ADD `feedback_at` text;--> statement-breakpoint
ALTER TABLE `runs` ADD `feedback_details` text;--> statement-breakpoint
CREATE INDEX `runs_scored` ON `runs` (`tenant_id`,`program`,`id`,`feedback_score`,`feedback_at`) WHERE feedback_score is not null;