export interface Fixture {
  /** The file's name within the spec's folder of fixtures, such as `drill.html`. */
  name: string;
  path: string;
  /** Where its expected file is, or would be. */
  expectedPath: string;
  hasExpected: boolean;
}
