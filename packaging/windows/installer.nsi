; Installs for one user, with no administrator. pack.py defines the names in capitals that are not defined here.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define PROGRAM "$INSTDIR\hexjourney-window.exe"
!define CLASSES "Software\Classes"
!define KIND "HexJourney.Campaign"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\HexJourney"

Name "HexJourney"
BrandingText "HexJourney ${VERSION}"
OutFile "${INSTALLER}"
; Not $LOCALAPPDATA\HexJourney, which holds the GM's settings, safety copies and earlier versions.
InstallDir "$LOCALAPPDATA\Programs\HexJourney"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "HexJourney"
VIAddVersionKey FileDescription "HexJourney installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The HexJourney maintainers"

!ifdef SIGNER
    !finalize '"${SIGNER}" "%1"' = 0
    !uninstfinalize '"${SIGNER}" "%1"' = 0
!endif

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${BANNER}"
!define MUI_WELCOMEPAGE_TITLE "Install HexJourney"
!define MUI_WELCOMEPAGE_TEXT "Paint a hex map, draw a route, play the journey and print it.$\n$\n\
    HexJourney ${VERSION} will be installed for you alone, in place of any earlier version. \
    Your campaigns and settings stay as they are."
!define MUI_FINISHPAGE_TITLE "HexJourney is ready"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu. You can also double-click any saved campaign."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_RUN_TEXT "Open HexJourney now"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "HexJourney will be removed. Your campaigns and settings stay as they are."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing. Replacing its files would crash it with work unsaved.
!macro WaitUntilClosed NAME
    ${DoWhile} ${FileExists} "$INSTDIR\${NAME}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${NAME}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
                "HexJourney is open. Save your work and close it, then choose Retry." /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

Section
    !insertmacro WaitUntilClosed hexjourney-window.exe
    !insertmacro WaitUntilClosed hexjourney.exe
    ; Only the earlier version knows which files were its own. With _?= it runs in place, and can be waited for.
    ${If} ${FileExists} "$INSTDIR\uninstall.exe"
        ExecWait '"$INSTDIR\uninstall.exe" /S /UPGRADE _?=$INSTDIR'
    ${EndIf}

    SetOutPath "$INSTDIR"
    File /r "${FOLDER}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    ; The shortcut, and the last page's button, start the app in this folder.
    SetOutPath "$PROFILE"
    CreateShortcut "$SMPROGRAMS\HexJourney.lnk" "${PROGRAM}"

    WriteRegStr HKCU "${CLASSES}\.hexjourney" "" "${KIND}"
    WriteRegStr HKCU "${CLASSES}\${KIND}" "" "HexJourney campaign"
    WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" '"${PROGRAM}",0'
    WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"${PROGRAM}" "%1"'
    ${RefreshShellIcons}

    WriteRegStr HKCU "${LISTING}" DisplayName "HexJourney"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${LISTING}" Publisher "The HexJourney maintainers"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
SectionEnd

Section Uninstall
    !insertmacro WaitUntilClosed hexjourney-window.exe
    !insertmacro WaitUntilClosed hexjourney.exe
    ; File by file, so that a campaign saved anywhere in this folder stays.
    !include "${REMOVALS}"

    ; An upgrade keeps the shortcut, and so any pin that the GM has made of it.
    ${GetParameters} $0
    ClearErrors
    ${GetOptions} $0 /UPGRADE $1
    ${IfNot} ${Errors}
        Return
    ${EndIf}

    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\HexJourney.lnk"
    ReadRegStr $0 HKCU "${CLASSES}\.hexjourney" ""
    ${If} $0 == "${KIND}"
        DeleteRegKey HKCU "${CLASSES}\.hexjourney"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${KIND}"
    DeleteRegKey HKCU "${LISTING}"
    ${RefreshShellIcons}
SectionEnd
