; windows.py defines VERSION, NUMBER, CONTENTS, ICON, KIBIBYTES and OUTPUT.
; The library is in %LOCALAPPDATA%\newspath, which nothing here touches.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor lzma

!include LogicLib.nsh
!include MUI2.nsh
!include x64.nsh
!include "${CONTENTS}"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Newspath"
!define CLASSES "Software\Classes"
!define KIND "Newspath.Article"
!define WINDOW "$INSTDIR\newspathw.exe"

Name "Newspath"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Newspath"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
BrandingText "Newspath ${VERSION}"
VIProductVersion "${NUMBER}.0"
VIAddVersionKey ProductName "Newspath"
VIAddVersionKey FileDescription "Newspath Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "Apache License 2.0"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Newspath will be removed. Your library of articles and verdicts will be kept."
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing.
!macro NeedClosed PROGRAM
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $1 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $1
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Close Newspath, and then choose Retry." /SD IDCANCEL IDCANCEL`
      Abort "Newspath is still running."
    ${EndIf}
  ${Loop}
!macroend

; These offer Newspath under "Open with", and leave each ending's default program as it is.
!macro Offer ENDING
  WriteRegStr HKCU "${CLASSES}\${ENDING}\OpenWithProgids" "${KIND}" ""
!macroend
!macro Withdraw ENDING
  DeleteRegValue HKCU "${CLASSES}\${ENDING}\OpenWithProgids" "${KIND}"
!macroend

!macro TellTheShell
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
  ${IfNot} ${RunningX64}
    MessageBox MB_ICONSTOP "Newspath needs 64-bit Windows." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  ; Only the earlier version knows its own files.
  ReadRegStr $0 HKCU "${UNINSTALL_KEY}" InstallLocation
  ${If} $0 != ""
  ${AndIf} ${FileExists} "$0\Uninstall.exe"
    !insertmacro NeedClosed "$0\newspathw.exe"
    !insertmacro NeedClosed "$0\newspath.exe"
    DetailPrint "Removing the earlier version"
    ClearErrors
    ExecWait '"$0\Uninstall.exe" /S _?=$0' $1
    ${If} ${Errors}
    ${OrIf} $1 != 0
      Abort "The earlier version could not be removed."
    ${EndIf}
    Delete "$0\Uninstall.exe"
    RMDir "$0"
  ${EndIf}

  ; The uninstaller comes first, so that an installation that was cut short can be removed too.
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Newspath"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${WINDOW}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize ${KIBIBYTES}
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1

  !insertmacro AddFiles

  SetOutPath "$PROFILE"
  CreateShortcut "$SMPROGRAMS\Newspath.lnk" "${WINDOW}"
  WriteRegStr HKCU "${CLASSES}\${KIND}" "" "Article"
  WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" "${WINDOW}"
  WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open" FriendlyAppName "Newspath"
  WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"${WINDOW}" "%1"'
  !insertmacro ForEachEnding Offer
  !insertmacro TellTheShell
SectionEnd

Section Uninstall
  !insertmacro NeedClosed "$INSTDIR\newspathw.exe"
  !insertmacro NeedClosed "$INSTDIR\newspath.exe"
  !insertmacro RemoveFiles
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Newspath.lnk"
  !insertmacro ForEachEnding Withdraw
  DeleteRegKey HKCU "${CLASSES}\${KIND}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  !insertmacro TellTheShell
SectionEnd
