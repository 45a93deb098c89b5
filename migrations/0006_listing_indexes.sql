DROP INDEX `runs_needing_review`;--> statement-breakpoint
DROP INDEX `runs_scored`;--> statement-breakpoint
DROP INDEX `runs_by_program`;--> statement-breakpoint
CREATE INDEX `runs_by_outcome` ON `runs` (`tenant_id`,`program`,`version`,`status`,`verification`,`needs_review`,`id`) WHERE evaluation_id is null and status != 'running';--> statement-breakpoint
CREATE INDEX `runs_by_program` ON `runs` (`tenant_id`,`program`,`id`) WHERE evaluation_id is null;