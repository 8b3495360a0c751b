export interface JobOptions {
  /** A folder in the spec repository. Default: the current one. */
  cwd?: string;
}

export interface SpecsOptions extends JobOptions {
  /** Names or paths. Default: every spec. */
  specs?: string[];
}
