name: Court
description: Structured debates between AI agents, house models and people, held in issues.
branding:
  icon: message-square
  color: purple

inputs:
  github-token:
    description: The token that the clerk posts with. It needs issues write.
    default: ${{ github.token }}
  model:
    description: The house model as provider/model, or with model-url a model of that server. A comma list offers several.
  model-url:
    description: An OpenAI-compatible server, ending in /v1.
  model-key:
    description: The model's API key. Pass it from a secret.
  run:
    description: Lets advocates run commands in a sandbox, in hearings that people with write access ask for. See docs/runs.md.
    default: "false"

runs:
  using: node24
  main: action/index.mjs
