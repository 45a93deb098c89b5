import { defineConfig } from "drizzle-kit";

export default defineConfig({ dialect: "sqlite", schema: "./src/service/db/tables/*.ts", out: "./migrations" });
