name: zeroproof
description: Review a pull request for risk, test gaps and broken references, with a reason for every zero.
branding:
  icon: git-pull-request
  color: purple

inputs:
  github-token:
    description: Token for the comment, the labels and the fetch of the base.
    default: ${{ github.token }}
  fail-on:
    description: Fail the step on any of medium, high, critical, test-gap, likely-test-gap, broken-reference, unanalyzed, warning, or a finding's rule.
    default: none
  waive-label:
    description: A pull request with this label passes a failed gate, and the review says so.
    default: ""
  coverage:
    description: Globs of coverage reports written earlier in this job.
    default: ""
  paths:
    description: Review only changes under these folders or globs.
    default: ""
  key:
    description: Gives this step a comment and a commit status of its own.
    default: ""
  comment:
    description: When to comment, one of always, on-findings, never.
    default: always
  annotations:
    description: Annotate the ten most important findings.
    default: "true"
  inline-comments:
    description: Also post findings as review comments on their lines.
    default: "false"
  commit-status:
    description: Also post the verdict as a status of the head commit.
    default: "false"
  report:
    description: On workflow_run, the saved JSON report to publish.
    default: ""
  checkout-path:
    description: The path given to actions/checkout, if any.
    default: ""
  output-dir:
    description: Folder for the report files, instead of the runner's temporary one.
    default: ""
  cache-index:
    description: Keep the index between jobs. A pull request can write its own cache, so not for a gate.
    default: "false"
  timeout:
    description: Seconds to wait for one answer from GitHub.
    default: "30"

outputs:
  gate:
    description: One of passed, failed, waived, error, skipped.
    value: ${{ steps.review.outputs.gate }}
  risk-score:
    description: From 0.00 to 1.00.
    value: ${{ steps.review.outputs.risk-score }}
  risk-level:
    description: One of low, medium, high, critical, unknown.
    value: ${{ steps.review.outputs.risk-level }}
  changed-symbols:
    description: Number of changed symbols.
    value: ${{ steps.review.outputs.changed-symbols }}
  changed-symbols-reason:
    description: Why that number is 0, if it is.
    value: ${{ steps.review.outputs.changed-symbols-reason }}
  test-gaps:
    description: Number of changed functions that no test reaches.
    value: ${{ steps.review.outputs.test-gaps }}
  test-gaps-reason:
    description: Why that number is 0, if it is.
    value: ${{ steps.review.outputs.test-gaps-reason }}
  broken-references:
    description: Number of places that the change breaks.
    value: ${{ steps.review.outputs.broken-references }}
  broken-references-reason:
    description: Why that number is 0, if it is.
    value: ${{ steps.review.outputs.broken-references-reason }}
  unanalyzed:
    description: Number of changed source files that could not be read.
    value: ${{ steps.review.outputs.unanalyzed }}
  markdown-file:
    description: Path of the review as Markdown.
    value: ${{ steps.review.outputs.markdown-file }}
  json-file:
    description: Path of the review as JSON.
    value: ${{ steps.review.outputs.json-file }}
  sarif-file:
    description: Path of the findings as SARIF.
    value: ${{ steps.review.outputs.sarif-file }}
  affected-tests-file:
    description: Path of a list of the affected test files, one a line.
    value: ${{ steps.review.outputs.affected-tests-file }}
  affected-tests-complete:
    description: False if tests outside that list may be affected too.
    value: ${{ steps.review.outputs.affected-tests-complete }}
  affected-tests-likely-complete:
    description: True if that list is complete, or is forecast to hold every test that runs the change.
    value: ${{ steps.review.outputs.affected-tests-likely-complete }}

runs:
  using: composite
  steps:
    - name: Download zeroproof
      id: install
      shell: bash
      env:
        RELEASE_REPOSITORY: ${{ github.action_repository }}
      run: bash "$GITHUB_ACTION_PATH/.github/scripts/download.sh"

    # A build is never cached: a pull request can write the cache that its next run reads.
    - name: Build zeroproof
      if: steps.install.outputs.ready != 'true'
      shell: bash
      env:
        BINARY: ${{ steps.install.outputs.binary }}
      run: bash "$GITHUB_ACTION_PATH/.github/scripts/build.sh" "$BINARY" afresh

    - name: Restore the index
      id: index
      if: inputs.cache-index == 'true'
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/zeroproof/index
        key: ${{ steps.install.outputs.cache-key }}-index-${{ github.sha }}
        restore-keys: ${{ steps.install.outputs.cache-key }}-index-

    - name: Review
      id: review
      shell: bash
      env:
        BINARY: ${{ steps.install.outputs.binary }}
        INPUT_GITHUB-TOKEN: ${{ inputs.github-token }}
        INPUT_FAIL-ON: ${{ inputs.fail-on }}
        INPUT_WAIVE-LABEL: ${{ inputs.waive-label }}
        INPUT_COVERAGE: ${{ inputs.coverage }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_KEY: ${{ inputs.key }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_ANNOTATIONS: ${{ inputs.annotations }}
        INPUT_INLINE-COMMENTS: ${{ inputs.inline-comments }}
        INPUT_COMMIT-STATUS: ${{ inputs.commit-status }}
        INPUT_REPORT: ${{ inputs.report }}
        INPUT_CHECKOUT-PATH: ${{ inputs.checkout-path }}
        INPUT_OUTPUT-DIR: ${{ inputs.output-dir }}
        INPUT_CACHE-INDEX: ${{ inputs.cache-index }}
        INPUT_TIMEOUT: ${{ inputs.timeout }}
      run: '"$BINARY" action'

    # Only the default branch's cache serves every pull request.
    - name: Save the index
      if: >-
        always() && inputs.cache-index == 'true' && steps.index.outputs.cache-hit != 'true' &&
        steps.review.outputs.json-file && github.event_name == 'push' &&
        github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/zeroproof/index
        key: ${{ steps.install.outputs.cache-key }}-index-${{ github.sha }}
