import type { Command } from "commander";

export function addMonitoringCommands(_program: Command): void {}
