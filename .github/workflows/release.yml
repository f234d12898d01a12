name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    uses: ./.github/workflows/checks.yml

  linux:
    runs-on: ubuntu-24.04
    # A build runs only where the C library is at least as new as the one that it was made with.
    container: python:3.15-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - name: Install the tools
        run: |
          apt-get update
          apt-get install -y --no-install-recommends xvfb xauth
          python3 packaging/start.py --version
          pip install pillow pypdf
      - run: python3 packaging/build.py
      - name: Install and smoke-test
        run: |
          apt-get install -y --no-install-recommends ./dist/*.deb
          xvfb-run -a python3 packaging/smoke.py /usr/bin/hexjourney --keep smoke/deb
          tar -xf dist/*.tar.xz -C /opt
          xvfb-run -a python3 packaging/smoke.py /opt/HexJourney/hexjourney --keep smoke/archive
      - uses: actions/upload-artifact@v5
        with: { name: download-linux, path: dist/* }
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with: { name: smoke-linux, path: smoke }

  windows:
    runs-on: windows-2025
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version-file: .python-version }
      - name: Install the tools
        run: |
          choco install nsis --yes --no-progress
          echo 'C:\Program Files (x86)\NSIS' >>"$GITHUB_PATH"
          pip install pillow pypdf
      - name: Take the signing key, if there is one
        shell: pwsh
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: |
          if (-not $env:CERTIFICATE) { exit 0 }
          $file = "$env:RUNNER_TEMP\key.pfx"
          [IO.File]::WriteAllBytes($file, [Convert]::FromBase64String($env:CERTIFICATE))
          $password = ConvertTo-SecureString $env:PASSWORD -AsPlainText -Force
          $key = Import-PfxCertificate $file Cert:\CurrentUser\My -Password $password | Where-Object HasPrivateKey
          Remove-Item $file
          $tool = Get-Item "${env:ProgramFiles(x86)}\Windows Kits\10\bin\*\x64\signtool.exe" | Select-Object -Last 1
          $signer = "$env:RUNNER_TEMP\sign.cmd"
          $stamp = "/tr http://timestamp.digicert.com /td SHA256"
          Set-Content $signer "@`"$($tool.FullName)`" sign /sha1 $($key.Thumbprint) /fd SHA256 $stamp %1"
          Add-Content $env:GITHUB_ENV "WINDOWS_SIGNER=$signer"
      - run: python packaging/build.py
      - name: Install, smoke-test and uninstall
        shell: pwsh
        run: |
          $folder = "$env:LOCALAPPDATA\Programs\HexJourney"
          Start-Process (Get-Item dist\*.exe).FullName -ArgumentList /S -Wait
          python packaging/smoke.py "$folder\hexjourney.exe" --windowed "$folder\hexjourney-window.exe" --keep smoke
          if ($LASTEXITCODE) { exit $LASTEXITCODE }
          Start-Process "$folder\uninstall.exe" -ArgumentList /S -Wait
          if (Test-Path "$folder\_internal") { throw "The uninstaller left the program behind." }
      - uses: actions/upload-artifact@v5
        with: { name: download-windows, path: dist/* }
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with: { name: smoke-windows, path: smoke }

  macos:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version-file: .python-version }
      - run: pip install pillow pypdf
      - name: Take the signing keys, if there are any
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
          APPLE_TEAM: ${{ secrets.APPLE_TEAM_ID }}
        run: |
          [ -n "$CERTIFICATE" ] || exit 0
          keychain=$RUNNER_TEMP/signing.keychain-db
          lock=$(uuidgen)
          security create-keychain -p "$lock" "$keychain"
          security set-keychain-settings -t 3600 "$keychain"
          security unlock-keychain -p "$lock" "$keychain"
          security list-keychains -d user -s "$keychain"
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/key.p12"
          security import "$RUNNER_TEMP/key.p12" -k "$keychain" -P "$PASSWORD" -T /usr/bin/codesign
          rm "$RUNNER_TEMP/key.p12"
          security set-key-partition-list -S apple-tool:,apple: -k "$lock" "$keychain" >/dev/null
          identity=$(security find-identity -v -p codesigning "$keychain" | grep -m1 "Developer ID Application" | awk '{print $2}')
          echo "MACOS_IDENTITY=$identity" >>"$GITHUB_ENV"
          [ -n "$APPLE_ID" ] || exit 0
          xcrun notarytool store-credentials hexjourney --keychain "$keychain" \
            --apple-id "$APPLE_ID" --password "$APPLE_PASSWORD" --team-id "$APPLE_TEAM"
          echo "MACOS_NOTARY_KEYCHAIN=$keychain" >>"$GITHUB_ENV"
      - run: python packaging/build.py
      - name: Install and smoke-test
        run: |
          hdiutil attach dist/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/HexJourney.app" /Applications/HexJourney.app
          programs=/Applications/HexJourney.app/Contents/MacOS
          python packaging/smoke.py "$programs/hexjourney" --windowed "$programs/hexjourney-window" --keep smoke
      - run: bash packaging/macos/double-click.sh /Applications/HexJourney.app
      - uses: actions/upload-artifact@v5
        with: { name: "download-${{ matrix.runner }}", path: dist/* }
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with: { name: "smoke-${{ matrix.runner }}", path: smoke }

  draft:
    if: github.ref_type == 'tag'
    needs: [checks, linux, windows, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with: { pattern: download-*, merge-multiple: true }
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          version=${GITHUB_REF_NAME#v}
          [ -e "HexJourney-$version-windows.exe" ] || { echo "The tag is not the app's version."; exit 1; }
          sha256sum -- * | tee "$RUNNER_TEMP/SHA256SUMS"
          gh release create "$GITHUB_REF_NAME" --draft --title "HexJourney $version" --generate-notes ./* "$RUNNER_TEMP/SHA256SUMS"
