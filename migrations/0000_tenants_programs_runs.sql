CREATE TABLE `programs` (
	`tenant_id` text NOT NULL,
	`name` text NOT NULL,
	`task` text NOT NULL,
	`live_version` integer NOT NULL,
	`created_at` text NOT NULL,
	PRIMARY KEY(`tenant_id`, `name`),
	FOREIGN KEY (`tenant_id`) REFERENCES `tenants`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `versions` (
	`tenant_id` text NOT NULL,
	`program` text NOT NULL,
	`version` integer NOT NULL,
	`parent` integer,
	`note` text,
	`provenance` text NOT NULL,
	`created_at` text NOT NULL,
	`config` text NOT NULL,
	PRIMARY KEY(`tenant_id`, `program`, `version`),
	FOREIGN KEY (`tenant_id`) REFERENCES `tenants`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `runs` (
	`tenant_id` text NOT NULL,
	`id` text NOT NULL,
	`session_id` text NOT NULL,
	`program` text NOT NULL,
	`version` integer NOT NULL,
	`strategy` text NOT NULL,
	`user` text,
	`status` text NOT NULL,
	`verification` text NOT NULL,
	`needs_review` integer NOT NULL,
	`idempotency_key` text,
	`request_hash` text,
	`created_at` text NOT NULL,
	`engine_revision` integer NOT NULL,
	`finished_at` text,
	`metadata` text NOT NULL,
	`interpreted_as` text,
	`problem` text NOT NULL,
	`result` text,
	PRIMARY KEY(`tenant_id`, `id`),
	FOREIGN KEY (`session_id`) REFERENCES `sessions`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `runs_by_session` ON `runs` (`session_id`);--> statement-breakpoint
CREATE INDEX `runs_by_program` ON `runs` (`tenant_id`,`program`,`id`);--> statement-breakpoint
CREATE INDEX `runs_by_user` ON `runs` (`tenant_id`,`user`,`id`) WHERE user is not null;--> statement-breakpoint
CREATE INDEX `runs_running` ON `runs` (`tenant_id`,`id`) WHERE status = 'running';--> statement-breakpoint
CREATE INDEX `runs_needing_review` ON `runs` (`tenant_id`,`id`) WHERE needs_review = 1;--> statement-breakpoint
CREATE UNIQUE INDEX `runs_by_idempotency_key` ON `runs` (`tenant_id`,`idempotency_key`) WHERE idempotency_key is not null;--> statement-breakpoint
CREATE TABLE `sessions` (
	`id` text PRIMARY KEY NOT NULL,
	`tenant_id` text NOT NULL,
	`deleted` integer DEFAULT false NOT NULL,
	`created_at` text NOT NULL,
	FOREIGN KEY (`tenant_id`) REFERENCES `tenants`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `sessions_by_tenant` ON `sessions` (`tenant_id`,`id`);--> statement-breakpoint
CREATE INDEX `sessions_deleted` ON `sessions` (`id`) WHERE deleted = 1;--> statement-breakpoint
CREATE TABLE `api_keys` (
	`tenant_id` text NOT NULL,
	`id` text NOT NULL,
	`hash` text NOT NULL,
	`hint` text NOT NULL,
	`name` text,
	`scopes` text NOT NULL,
	`created_at` text NOT NULL,
	PRIMARY KEY(`tenant_id`, `id`),
	FOREIGN KEY (`tenant_id`) REFERENCES `tenants`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `api_keys_hash_unique` ON `api_keys` (`hash`);--> statement-breakpoint
CREATE TABLE `audit_entries` (
	`tenant_id` text NOT NULL,
	`id` text NOT NULL,
	`actor` text NOT NULL,
	`action` text NOT NULL,
	`target` text NOT NULL,
	`details` text NOT NULL,
	`created_at` text NOT NULL,
	PRIMARY KEY(`tenant_id`, `id`),
	FOREIGN KEY (`tenant_id`) REFERENCES `tenants`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `tenants` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`suspended` integer DEFAULT false NOT NULL,
	`deleted` integer DEFAULT false NOT NULL,
	`created_at` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `tenants_deleted` ON `tenants` (`id`) WHERE deleted = 1;--> statement-breakpoint
CREATE TABLE `usage_days` (
	`tenant_id` text NOT NULL,
	`day` text NOT NULL,
	`runs` integer NOT NULL,
	`calls` integer NOT NULL,
	`input_tokens` integer NOT NULL,
	`output_tokens` integer NOT NULL,
	`cost_usd` real,
	PRIMARY KEY(`tenant_id`, `day`),
	FOREIGN KEY (`tenant_id`) REFERENCES `tenants`(`id`) ON UPDATE no action ON DELETE no action
);
