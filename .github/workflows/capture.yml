name: capture

# Has Oracle write backups, and compares every table that we export from them with SQL's answer.
on:
  schedule:
    - cron: "17 3 * * 0"
  push:
    paths:
      - .github/workflows/capture.yml
      - testdata/capture
      - testdata/capture.d/**
  workflow_dispatch:
    inputs:
      whole:
        description: Also keep one whole backup, with Oracle's own dictionary and packages
        type: boolean
        default: false

permissions:
  contents: read

jobs:
  capture:
    runs-on: ubuntu-24.04
    timeout-minutes: 300
    strategy:
      fail-fast: false
      matrix:
        include:
          - {release: 11, image: "gvenzl/oracle-xe:11"}
          - {release: 18, image: "gvenzl/oracle-xe:18"}
          - {release: 21, image: "gvenzl/oracle-xe:21"}
          - {release: 23, image: "gvenzl/oracle-free:23"}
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
        run: sudo rm -rf /usr/local/lib/android /usr/share/dotnet /usr/local/.ghcup /opt/hostedtoolcache/CodeQL
      - name: Fetch Oracle's driver, for the export over JDBC
        run: >-
          mvn --batch-mode --no-transfer-progress --non-recursive dependency:copy
          -Dartifact=com.oracle.database.jdbc:ojdbc17:23.26.4.0.0 -Dmdep.stripVersion "-DoutputDirectory=$RUNNER_TEMP"
      - name: Capture
        env:
          IMAGE: ${{ matrix.image }}
        run: CAPTURE_DRIVER="$RUNNER_TEMP/ojdbc17.jar" testdata/capture "$RUNNER_TEMP/capture" "$IMAGE"
      - name: Probe each backup
        if: ${{ !cancelled() }}
        run: |
          cd "$RUNNER_TEMP/capture"
          mkdir probes
          tail -n +2 backups.tsv | while IFS=$'\t' read -r name _ folders; do
            read -ra sources <<<"$folders"
            "$GITHUB_WORKSPACE/unrman" probe "${sources[@]/#/backups/}" >"probes/$name.txt" 2>&1 </dev/null || true
          done
          for sample in samples/*/; do
            "$GITHUB_WORKSPACE/unrman" probe "$sample" >"probes/sample-$(basename "$sample").txt" 2>&1 || true
          done
      - name: Compare
        if: ${{ !cancelled() }}
        run: >-
          mvn --batch-mode --no-transfer-progress -Dquick --projects library --also-make test
          -Dtest=OracleCaptureTest -Dsurefire.failIfNoSpecifiedTests=false "-Dunrman.capture=$RUNNER_TEMP/capture"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: reports-${{ matrix.release }}
          path: |
            ${{ runner.temp }}/capture/probes
            ${{ runner.temp }}/capture/logs
            library/target/surefire-reports
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: samples-${{ matrix.release }}
          path: |
            ${{ runner.temp }}/capture/samples
            ${{ runner.temp }}/capture/answers/sample-*
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && inputs.whole }}
        with:
          name: whole-${{ matrix.release }}
          path: |
            ${{ runner.temp }}/capture/backups/basic
            ${{ runner.temp }}/capture/answers/loaded
