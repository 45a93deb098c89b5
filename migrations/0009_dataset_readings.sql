ALTER TABLE `dataset_items` ADD `added_by` text;--> statement-breakpoint
ALTER TABLE `dataset_items` ADD `edited_at` text;--> statement-breakpoint
ALTER TABLE `datasets` ADD `accepts_feedback` integer DEFAULT true NOT NULL;--> statement-breakpoint
ALTER TABLE `datasets` ADD `reading` text;