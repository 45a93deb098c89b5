CREATE TABLE `rollout_decisions` (
	`position` integer PRIMARY KEY NOT NULL,
	`rollout_id` text NOT NULL,
	`decision` text NOT NULL,
	FOREIGN KEY (`rollout_id`) REFERENCES `rollouts`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `rollout_decisions_in_order` ON `rollout_decisions` (`rollout_id`,`position`);--> statement-breakpoint
CREATE TABLE `rollout_runs` (
	`run_id` text PRIMARY KEY NOT NULL,
	`unit` integer NOT NULL,
	`due_at` integer NOT NULL,
	`checkable` integer NOT NULL,
	`failed` integer,
	`passed` integer,
	`tokens` integer,
	`score` real,
	FOREIGN KEY (`unit`) REFERENCES `rollout_units`(`position`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `rollout_runs_by_unit` ON `rollout_runs` (`unit`);--> statement-breakpoint
CREATE TABLE `rollout_units` (
	`position` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`rollout_id` text NOT NULL,
	`hash` text NOT NULL,
	`arm` text NOT NULL,
	`share` real NOT NULL,
	`closes_at` integer NOT NULL,
	FOREIGN KEY (`rollout_id`) REFERENCES `rollouts`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `rollout_units_by_hash` ON `rollout_units` (`rollout_id`,`hash`);--> statement-breakpoint
CREATE INDEX `rollout_units_in_order` ON `rollout_units` (`rollout_id`,`position`);--> statement-breakpoint
CREATE TABLE `rollouts` (
	`id` text PRIMARY KEY NOT NULL,
	`tenant_id` text NOT NULL,
	`program` text NOT NULL,
	`version` integer NOT NULL,
	`baseline_version` integer NOT NULL,
	`status` text NOT NULL,
	`share` real NOT NULL,
	`unit` text NOT NULL,
	`salt` text NOT NULL,
	`shares_check` integer NOT NULL,
	`margin` real NOT NULL,
	`max_token_ratio` real NOT NULL,
	`window_seconds` integer NOT NULL,
	`revision` text NOT NULL,
	`counted_to` integer NOT NULL,
	`holds_units` integer NOT NULL,
	`visited_at` integer NOT NULL,
	`created_at` text NOT NULL,
	`deadline_at` text NOT NULL,
	`finished_at` text,
	`shares` text NOT NULL,
	`analysis` text NOT NULL,
	`history` text NOT NULL,
	FOREIGN KEY (`tenant_id`) REFERENCES `tenants`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `rollouts_by_tenant` ON `rollouts` (`tenant_id`,`id`);--> statement-breakpoint
CREATE UNIQUE INDEX `rollouts_open` ON `rollouts` (`tenant_id`,`program`) WHERE finished_at is null;--> statement-breakpoint
CREATE INDEX `rollouts_holding_units` ON `rollouts` (`visited_at`) WHERE holds_units = 1;--> statement-breakpoint
CREATE TABLE `token_holds` (
	`tenant_id` text NOT NULL,
	`id` text NOT NULL,
	`tokens` integer NOT NULL,
	`expires_at` integer NOT NULL,
	PRIMARY KEY(`tenant_id`, `id`),
	FOREIGN KEY (`tenant_id`) REFERENCES `tenants`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
ALTER TABLE `runs` ADD `max_tokens` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `runs` ADD `context` text;--> statement-breakpoint
ALTER TABLE `runs` ADD `rollout` text;--> statement-breakpoint
ALTER TABLE `tenants` ADD `quotas` text DEFAULT '{"requests_per_minute":null,"concurrent_runs":null,"daily_tokens":null}' NOT NULL;--> statement-breakpoint
ALTER TABLE `tenants` ADD `retention_days` integer;--> statement-breakpoint
ALTER TABLE `tenants` ADD `minute_ends_at` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `tenants` ADD `minute_requests` integer DEFAULT 0 NOT NULL;