CREATE TABLE `evaluation_items` (
	`evaluation_id` text NOT NULL,
	`position` integer NOT NULL,
	`item_id` text NOT NULL,
	`level` text,
	`problem` text NOT NULL,
	`expected` text NOT NULL,
	PRIMARY KEY(`evaluation_id`, `position`),
	FOREIGN KEY (`evaluation_id`) REFERENCES `evaluations`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `evaluation_results` (
	`evaluation_id` text NOT NULL,
	`position` integer NOT NULL,
	`arm` integer NOT NULL,
	`repeat` integer NOT NULL,
	`run_id` text,
	`grade` text NOT NULL,
	`verification` text NOT NULL,
	`duration_ms` integer,
	`verifier_accepted` integer NOT NULL,
	`verifier_rejected` integer NOT NULL,
	`usage` text NOT NULL,
	`reason` text NOT NULL,
	`answer` text,
	PRIMARY KEY(`evaluation_id`, `position`, `arm`, `repeat`),
	FOREIGN KEY (`evaluation_id`) REFERENCES `evaluations`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `evaluations` (
	`id` text PRIMARY KEY NOT NULL,
	`tenant_id` text NOT NULL,
	`dataset` text NOT NULL,
	`dataset_id` text NOT NULL,
	`split` text NOT NULL,
	`task` text NOT NULL,
	`seed` integer NOT NULL,
	`item_count` integer NOT NULL,
	`repeats` integer NOT NULL,
	`concurrency` integer NOT NULL,
	`status` text NOT NULL,
	`stop_reason` text,
	`error` text,
	`done` integer NOT NULL,
	`spent` text NOT NULL,
	`budget` text NOT NULL,
	`arms` text NOT NULL,
	`created_at` text NOT NULL,
	`finished_at` text,
	FOREIGN KEY (`tenant_id`) REFERENCES `tenants`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `evaluations_by_tenant` ON `evaluations` (`tenant_id`,`id`);--> statement-breakpoint
CREATE INDEX `evaluations_running` ON `evaluations` (`id`) WHERE status = 'running';--> statement-breakpoint
ALTER TABLE `runs` ADD `evaluation_id` text;--> statement-breakpoint
CREATE INDEX `runs_by_evaluation` ON `runs` (`tenant_id`,`evaluation_id`,`id`) WHERE evaluation_id is not null;