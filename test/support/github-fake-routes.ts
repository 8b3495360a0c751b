// The part of GitHub's REST API that sitespec uses, with the limits and defaults of the real one.

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly headers = {},
  ) {
    super(message);
  }
}

export const account = (login: string) => ({ login, type: login.endsWith("[bot]") ? "Bot" : "User" });

function limit(field: string, text: string | undefined, maxLength: number) {
  if (text && text.length > maxLength)
    throw new Refusal(422, `${field} is too long (maximum is ${maxLength} characters)`);
}

function found(item) {
  if (!item) throw new Refusal(404, "Not Found");
  return item;
}

function need(fake, scope: string, level = "write") {
  const granted = fake.permissions[scope];
  if (granted === "write" || granted === level) return;
  throw new Refusal(403, "Resource not accessible by integration", {
    "x-accepted-github-permissions": `${scope.replace("-", "_")}=${level}`,
  });
}

/** The issue or pull request with this number, if the token may touch it. */
function item(fake, number, level?: string) {
  const one = found([...fake.issues, ...fake.pulls].find((candidate) => candidate.number === Number(number)));
  need(fake, one.pull_request ? "pull-requests" : "issues", level);
  if (one.deleted) throw new Refusal(410, "This issue was deleted");
  if (!one.pull_request && !fake.hasIssues) throw new Refusal(410, "Issues are disabled for this repo");
  return one;
}

function labelsNamed(fake, names = []) {
  return names.map((name) => {
    limit("name", name, 50);
    if (!findLabel(fake, name)) fake.labels.push({ name, color: "ededed" });
    return findLabel(fake, name);
  });
}

const findLabel = (fake, name) => fake.labels.find((label) => label.name.toLowerCase() === name.toLowerCase());

function edit(fake, one, { labels, state, state_reason, ...text }) {
  limit("title", text.title, 256);
  limit("body", text.body, 65_536);
  Object.assign(one, text, labels && { labels: labelsNamed(fake, labels) }, { updated_at: fake.now() });
  if (state && state !== one.state) fake.setState(one.number, state, state_reason, fake.login);
  return one;
}

function listed(items, query: URLSearchParams) {
  const state = query.get("state") ?? "open";
  const labels = query.get("labels")?.split(",") ?? [];
  const key = query.get("sort") === "updated" ? "updated_at" : "created_at";
  const sorted = items
    .filter((one) => !one.deleted && (state === "all" || one.state === state))
    .filter((one) => labels.every((name) => one.labels.some((label) => label.name === name)))
    .filter((one) => (query.get("creator") ?? one.user.login) === one.user.login)
    .filter((one) => !query.has("since") || Date.parse(one.updated_at) >= Date.parse(query.get("since")))
    .sort((a, b) => a[key].localeCompare(b[key]) || a.number - b.number);
  return query.get("direction") === "asc" ? sorted : sorted.reverse();
}

/** Paths are relative to the repository. A handler that returns an array is paged. */
export const ROUTES = {
  "GET ": (fake) => ({ default_branch: "main", has_issues: fake.hasIssues }),

  "GET /issues"(fake, { query }) {
    need(fake, "issues", "read");
    return listed([...(fake.hasIssues ? fake.issues : []), ...fake.pulls], query);
  },
  "POST /issues"(fake, { body }) {
    need(fake, "issues");
    if (!fake.hasIssues) throw new Refusal(410, "Issues are disabled for this repo");
    if (!body.title) throw new Refusal(422, "title is missing");
    limit("title", body.title, 256);
    limit("body", body.body, 65_536);
    return fake.addIssue({ ...body, labels: labelsNamed(fake, body.labels), user: account(fake.login) });
  },
  "GET /issues/(\\d+)": (fake, { id }) => item(fake, id, "read"),
  "PATCH /issues/(\\d+)": (fake, { id, body }) => edit(fake, item(fake, id), body),
  "POST /issues/(\\d+)/labels"(fake, { id, body }) {
    const one = item(fake, id);
    one.labels = [...new Set([...one.labels, ...labelsNamed(fake, body.labels)])];
    return one.labels;
  },

  "GET /issues/(\\d+)/comments": (fake, { id }) => fake.commentsOn(item(fake, id, "read").number),
  "POST /issues/(\\d+)/comments"(fake, { id, body }) {
    const { number, locked } = item(fake, id);
    if (locked) throw new Refusal(403, "Unable to create comment because issue is locked.");
    limit("body", body.body, 65_536);
    return fake.addComment(number, body.body, fake.login);
  },
  "PATCH /issues/comments/(\\d+)"(fake, { id, body }) {
    const comment = found(fake.comments.find((one) => one.id === Number(id)));
    item(fake, comment.issue);
    limit("body", body.body, 65_536);
    return Object.assign(comment, { body: body.body, updated_at: fake.now() });
  },
  "DELETE /issues/comments/(\\d+)"(fake, { id }) {
    const comment = found(fake.comments.find((one) => one.id === Number(id)));
    item(fake, comment.issue);
    fake.comments.splice(fake.comments.indexOf(comment), 1);
  },

  "GET /labels": (fake) => fake.labels,
  "GET /labels/(.+)": (fake, { id }) => found(findLabel(fake, id)),
  "POST /labels"(fake, { body }) {
    need(fake, "issues");
    limit("name", body.name, 50);
    limit("description", body.description, 100);
    if (findLabel(fake, body.name)) throw new Refusal(422, "Validation Failed: already_exists");
    fake.labels.push(body);
    return body;
  },

  "GET /pulls"(fake, { query }) {
    need(fake, "pull-requests", "read");
    return listed(fake.pulls, query).filter(({ head }) => (query.get("head") ?? head.label) === head.label);
  },
  "POST /pulls"(fake, { body: { head, base, ...text } }) {
    need(fake, "pull-requests");
    if (!fake.mayOpenPulls)
      throw new Refusal(403, "GitHub Actions is not permitted to create or approve pull requests.");
    limit("title", text.title, 256);
    limit("body", text.body, 65_536);
    if (fake.pulls.some((pull) => pull.state === "open" && pull.head.ref === head)) {
      throw new Refusal(422, `A pull request already exists for acme:${head}.`);
    }
    return fake.addPull({ ...text, head: { ref: head }, base: { ref: base }, user: account(fake.login) });
  },
  "GET /pulls/(\\d+)": (fake, { id }) => item(fake, id, "read"),
  "PATCH /pulls/(\\d+)": (fake, { id, body }) => edit(fake, item(fake, id), body),
};
