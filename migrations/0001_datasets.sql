CREATE TABLE `dataset_items` (
	`dataset_id` text NOT NULL,
	`id` text NOT NULL,
	`split` text NOT NULL,
	`family` text NOT NULL,
	`size` integer NOT NULL,
	`problem` text NOT NULL,
	`expected` text NOT NULL,
	`metadata` text NOT NULL,
	PRIMARY KEY(`dataset_id`, `id`),
	FOREIGN KEY (`dataset_id`) REFERENCES `datasets`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `dataset_items_split` ON `dataset_items` (`dataset_id`,`split`,`id`);--> statement-breakpoint
CREATE INDEX `dataset_items_family` ON `dataset_items` (`dataset_id`,`family`);--> statement-breakpoint
CREATE TABLE `datasets` (
	`id` text PRIMARY KEY NOT NULL,
	`tenant_id` text NOT NULL,
	`name` text NOT NULL,
	`task` text NOT NULL,
	`shares` text NOT NULL,
	`counts` text NOT NULL,
	`created_at` text NOT NULL,
	FOREIGN KEY (`tenant_id`) REFERENCES `tenants`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `datasets_name` ON `datasets` (`tenant_id`,`name`);--> statement-breakpoint
CREATE TABLE `staged_items` (
	`import_id` text NOT NULL,
	`part` integer NOT NULL,
	`tenant_id` text NOT NULL,
	`items` text NOT NULL,
	PRIMARY KEY(`import_id`, `part`),
	FOREIGN KEY (`tenant_id`) REFERENCES `tenants`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
DROP INDEX `runs_by_session`;--> statement-breakpoint
CREATE INDEX `runs_by_session` ON `runs` (`session_id`,`tenant_id`,`id`);