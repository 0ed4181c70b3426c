# Judges every pull request against the goldens, and proves each night that they are reproducible.
# Build Bestiary's Dockerfile, push the image to a registry that the runner can pull from, and put
# its name in the repository variable BESTIARY_IMAGE.
name: Bestiary

on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: "17 2 * * *"

permissions:
  contents: read

jobs:
  judge:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      IMAGE: ${{ vars.BESTIARY_IMAGE }}
      COMMAND: ${{ github.event_name == 'schedule' && 'determinism' || 'check' }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - name: Judge
        run: >
          docker run --rm --network none --user "$(id -u):$(id -g)" --volume "$PWD:/work"
          "${IMAGE:?set the repository variable BESTIARY_IMAGE}" "$COMMAND" -o out

      - name: Publish the summary
        if: ${{ !cancelled() && hashFiles('out/report.md') != '' }}
        run: cat out/report.md >>"$GITHUB_STEP_SUMMARY"

      # To accept a change, download this and run: bestiary approve --all --from FOLDER
      - name: Publish the sheets and report.html
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: sheets
          path: out/

      - name: Publish JUnit
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: junit
          path: out/junit.xml
