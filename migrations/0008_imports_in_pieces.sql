ALTER TABLE `dataset_items` ADD `import_id` text;--> statement-breakpoint
ALTER TABLE `staged_items` ADD `dataset_id` text;