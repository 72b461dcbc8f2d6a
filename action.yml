name: Verify PICO-8 carts
description: Checks that an archive's carts run, fit a post and do what was recorded.
branding:
  icon: check-square
  color: purple

inputs:
  arguments:
    description: More words for `tcart verify`, such as folders or `--shard 1/4`.
    default: ""
  working-directory:
    description: The archive's folder.
    default: .
  report-name:
    description: The artifact that holds the report of a failed run. Each job needs its own name.
    default: tcart-report
  from:
    description: An address or folder with tcart's archives. By default, this version's release.
    default: ""

outputs:
  report:
    description: The folder of the report.
    value: ${{ steps.verify.outputs.report }}

runs:
  using: composite
  steps:
    - id: verify
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        TCART_ARGUMENTS: ${{ inputs.arguments }}
        TCART_FROM: ${{ inputs.from }}
        TCART_REPOSITORY: ${{ github.action_repository }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action"

    - if: failure() && steps.verify.outputs.report
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.report-name }}
        path: ${{ steps.verify.outputs.report }}
        overwrite: true
