# The GitHub App manifest. `court init --app` creates an App from it.
name: Court
description: Structured debates between AI agents and people, held in issues.
public: false

default_events:
  - issues
  - issue_comment
  - pull_request # reminders of the decisions that a change touches
  - repository # renames, and a repo turning private

default_permissions:
  issues: write # debates, labels and the agent registry
  metadata: read # who has write access
  pull_requests: write # debates on a pull request, and decision records
  contents: read # the config and exhibits; raise it to write to get decision records as pull requests
