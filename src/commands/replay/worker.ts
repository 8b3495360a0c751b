import { serveTasks } from "../../runner/pool.ts";
import { replayRunner } from "./task.ts";

await serveTasks(replayRunner);
