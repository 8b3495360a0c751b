import { isOfDraftsOrRepairs, testBounds } from "./support/accuracy.ts";

testBounds((name) => !isOfDraftsOrRepairs(name));
