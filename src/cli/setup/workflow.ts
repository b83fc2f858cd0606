/** Court has no public home yet, so there is no `uses:` that works for everyone. */
export const ACTION_PLACEHOLDER = "OWNER/REPO@REF";

export const WORKFLOW_PATH = ".github/workflows/court.yml";

const expression = (text: string): string => `\${{ ${text} }}`;

/** The text of `.github/workflows/court.yml`. `action` is the repo that holds Court, and its tag or commit. */
export function workflowText(action: string = ACTION_PLACEHOLDER): string {
  const mark = action === ACTION_PLACEHOLDER ? " # PLACEHOLDER: put your copy of Court here" : "";
  return `name: Court
on:
  issues:
    types: [opened, labeled, closed]
  issue_comment:
    types: [created]
  pull_request:
    types: [opened, reopened, synchronize, ready_for_review]
  schedule:
    - cron: "17 */6 * * *" # deadlines, and events that GitHub dropped
  workflow_dispatch:
permissions: {}
jobs:
  court:
    if: >-
      (!github.event.issue && github.event_name != 'pull_request') ||
      contains(github.event.comment.body, '/court') ||
      contains(github.event.comment.body, '@court') ||
      contains(github.event.issue.labels.*.name, 'court:signoff') ||
      (contains(github.event.issue.labels.*.name, 'court') &&
      !contains(github.event.issue.labels.*.name, 'court:concluded')) ||
      (github.event_name == 'issues' &&
      (contains(github.event.issue.body, '/court') || contains(github.event.issue.body, '### Debate format')))
    runs-on: ubuntu-latest
    timeout-minutes: 60
    concurrency:
      group: court
      cancel-in-progress: false
      queue: max # a waiting run is not cancelled by the next
    permissions:
      contents: read
      issues: write
      pull-requests: write
    steps:
      - uses: ${action}${mark}
        with: # optional, for house models
          model: ${expression("vars.COURT_MODEL")}
          model-url: ${expression("vars.COURT_MODEL_URL")}
          model-key: ${expression("secrets.COURT_MODEL_KEY")}
  remind: # tells a pull request of the decisions that it touches; it needs no model, and runs none of its code
    if: github.event_name == 'pull_request' && !github.event.pull_request.draft
    runs-on: ubuntu-latest
    timeout-minutes: 10
    continue-on-error: true # a reminder never blocks a merge
    concurrency:
      group: court-remind-${expression("github.event.pull_request.number")}
      cancel-in-progress: false
      queue: max
    permissions:
      contents: read
      issues: read
      pull-requests: write
    steps:
      - uses: ${action}${mark}
`;
}
