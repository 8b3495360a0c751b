import type { Command } from "commander";

export function addStartingCommands(_program: Command): void {}
