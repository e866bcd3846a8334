name: capture

# Has Oracle Free write backups, and compares every table that we export from them with SQL's answer.
on:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  capture:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Make room for the image and the backups
        run: sudo rm -rf /usr/local/lib/android /usr/share/dotnet
      - name: Fetch Oracle's driver, for the export over JDBC
        run: >-
          mvn --batch-mode --no-transfer-progress --non-recursive dependency:copy
          -Dartifact=com.oracle.database.jdbc:ojdbc17:23.26.4.0.0 -Dmdep.stripVersion "-DoutputDirectory=$RUNNER_TEMP"
      - name: Capture
        run: CAPTURE_DRIVER="$RUNNER_TEMP/ojdbc17.jar" testdata/capture "$RUNNER_TEMP/capture"
      - name: Compare
        if: ${{ !cancelled() }}
        run: mvn --batch-mode --no-transfer-progress verify "-Dunrman.capture=$RUNNER_TEMP/capture"
      - name: Probe the smallest piece of each backup
        if: ${{ !cancelled() }}
        run: |
          cd "$RUNNER_TEMP/capture"
          for backup in backups/*/; do
            piece=$(find "$backup" -type f ! -name 'c-*' -printf '%s %p\n' | sort -n | sed -n '1s/^[0-9]* //p')
            "$GITHUB_WORKSPACE/unrman" probe "$piece" >"logs/probe-$(basename "$backup").log" 2>&1 || true
          done
      # The backups hold Oracle's own dictionary and packages, so they are not published.
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: capture-logs
          path: |
            ${{ runner.temp }}/capture/logs
            library/target/surefire-reports
