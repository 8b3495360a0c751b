import { isOfDraftsOrRepairs, testBounds } from "./support/accuracy.ts";

testBounds(isOfDraftsOrRepairs);
