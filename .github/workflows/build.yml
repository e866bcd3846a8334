name: build

# The README's two commands, in a clone with nothing beside it.
on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        java: [17, 25]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - name: Install Parquet readers that we did not write
        run: |
          "$CONDA/bin/conda" create -qy -p "$RUNNER_TEMP/readers" --override-channels -c conda-forge pyarrow polars fastparquet
          echo "UNRMAN_TEST_PYTHON=$RUNNER_TEMP/readers/bin/python" >>"$GITHUB_ENV"
      - name: Install the servers that tests start on loopback
        run: |
          "$CONDA/bin/conda" create -qy -p "$RUNNER_TEMP/servers" --override-channels -c conda-forge minio-server openssh
          echo "UNRMAN_TEST_SERVERS=$RUNNER_TEMP/servers/bin" >>"$GITHUB_ENV"
      - run: ./unrman export testdata/sample --table SALES.ORDERS -o orders.parquet
      - run: mvn --batch-mode --no-transfer-progress verify
      - uses: actions/upload-artifact@v4
        if: ${{ failure() }}
        with:
          name: test-reports-${{ matrix.java }}
          path: |
            */target/surefire-reports
            */target/failsafe-reports
