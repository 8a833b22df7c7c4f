name: cdk8s-crossplane
description: Fail a pull request that would destroy cloud resources, and keep one comment up to date with the plan
branding:
  icon: shield
  color: blue
inputs:
  command:
    description: plan or check.
    default: plan
  path:
    description: What to judge. For check, one path on each line.
    default: .
  base:
    description: The commit that plan compares with. By default, the one that the pull request, merge group or push starts from.
  before:
    description: A file or folder that plan compares with instead of a commit, for manifests that are not committed.
  strict:
    description: Whether warnings fail too.
    default: 'false'
  args:
    description: Further arguments, one on each line, such as --crds=crds. No shell reads them.
  title:
    description: Added to the heading. Each title has a comment of its own.
  comment:
    description: Whether to comment on the pull request.
    default: 'true'
  working-directory:
    description: The folder to run in.
    default: .
  token:
    description: The token that writes the comment. It needs the permission to write pull requests.
    default: ${{ github.token }}
outputs:
  exit-code:
    description: 0 if the gate passed, 1 if it found errors, and 2 if it could not run.
runs:
  using: node24
  main: scripts/action/main.js
