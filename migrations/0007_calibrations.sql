ALTER TABLE `evaluation_results` ADD `evidence` text;--> statement-breakpoint
ALTER TABLE `versions` ADD `calibration` text;