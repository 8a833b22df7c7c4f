# Both hooks run on every commit: pre-commit does not count a deleted file as a changed one.
- id: cdk8s-crossplane-check
  name: cdk8s-crossplane check
  description: Find Crossplane manifests that would destroy or leak cloud resources, or that Crossplane would reject or ignore.
  language: node
  entry: cdk8s-crossplane check
  args: [.]
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: cdk8s-crossplane-plan
  name: cdk8s-crossplane plan
  description: Refuse a commit that would destroy a cloud resource without an approval.
  language: node
  entry: cdk8s-crossplane plan --git HEAD
  args: [.]
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
