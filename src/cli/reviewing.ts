import type { Command } from "commander";

export function addReviewingCommands(_program: Command): void {}
