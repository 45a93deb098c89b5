ALTER TABLE `runs` ADD `retries` text;--> statement-breakpoint
ALTER TABLE `runs` ADD `instructions` text;--> statement-breakpoint
ALTER TABLE `runs` ADD `system_messages` text;