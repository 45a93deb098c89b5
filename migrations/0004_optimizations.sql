CREATE TABLE `optimization_calls` (
	`optimization_id` text NOT NULL,
	`key` text NOT NULL,
	`request_hash` text NOT NULL,
	`attempt_id` text NOT NULL,
	`held_until` integer NOT NULL,
	`answer` text,
	PRIMARY KEY(`optimization_id`, `key`),
	FOREIGN KEY (`optimization_id`) REFERENCES `optimizations`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `optimization_reports` (
	`optimization_id` text PRIMARY KEY NOT NULL,
	`report` text,
	`evidence` text,
	FOREIGN KEY (`optimization_id`) REFERENCES `optimizations`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `optimization_trials` (
	`optimization_id` text NOT NULL,
	`id` text NOT NULL,
	`key` text NOT NULL,
	`stage` text NOT NULL,
	`label` text NOT NULL,
	`patch` text,
	`instruction` text,
	`scores` text NOT NULL,
	`usage` text NOT NULL,
	`created_at` text NOT NULL,
	PRIMARY KEY(`optimization_id`, `id`),
	FOREIGN KEY (`optimization_id`) REFERENCES `optimizations`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `optimization_trials_key` ON `optimization_trials` (`optimization_id`,`key`);--> statement-breakpoint
CREATE TABLE `optimizations` (
	`id` text PRIMARY KEY NOT NULL,
	`tenant_id` text NOT NULL,
	`request_hash` text,
	`program` text NOT NULL,
	`task` text NOT NULL,
	`base_version` integer NOT NULL,
	`dataset` text NOT NULL,
	`dataset_id` text NOT NULL,
	`items_hash` text NOT NULL,
	`seed` integer NOT NULL,
	`settings` text NOT NULL,
	`engine_revision` integer NOT NULL,
	`models` text NOT NULL,
	`max_calls` integer NOT NULL,
	`max_tokens` integer,
	`max_cost_usd` real,
	`calls` integer DEFAULT 0 NOT NULL,
	`tokens` integer DEFAULT 0 NOT NULL,
	`cost_usd` real,
	`status` text NOT NULL,
	`stop_reason` text,
	`outcome` text,
	`gates` integer DEFAULT 0 NOT NULL,
	`gate` text,
	`gate_holds` text,
	`created_at` text NOT NULL,
	`finished_at` text,
	FOREIGN KEY (`tenant_id`) REFERENCES `tenants`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `optimizations_by_tenant` ON `optimizations` (`tenant_id`,`id`);--> statement-breakpoint
CREATE UNIQUE INDEX `optimizations_unfinished` ON `optimizations` (`tenant_id`,`request_hash`);--> statement-breakpoint
CREATE UNIQUE INDEX `versions_by_optimization` ON `versions` ((provenance ->> 'optimization_id'));