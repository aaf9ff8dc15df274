; makensis -DVERSION=2.0.0 installer.nsi packs dist/manager-desk into an installer that needs no administrator.
; Settings and club files live elsewhere. Only the files named here are ever removed.
Unicode true
!ifdef SIXTY_FOUR_BITS ; for a Wine that runs no others. NSIS for Windows comes without this target.
  Target amd64-unicode
!endif
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor zlib

!define NAME "Manager Desk"
!define PROGRAM "$INSTDIR\${NAME}.exe"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\ManagerDesk"
!define CLUB_CLASS "ManagerDesk.Club"
!define ASSOCIATIONS_CHANGED "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"

Name "${NAME}"
BrandingText "${NAME} ${VERSION}"
OutFile "..\..\dist\${NAME} Setup ${VERSION}.exe"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"

!include MUI2.nsh
!define MUI_ICON "..\..\build\icon.ico"
!define MUI_UNICON "..\..\build\icon.ico"
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} ${VERSION} for you alone. Your club files and settings stay as they are."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows will not delete a running program, so the libraries go only once both programs have gone.
!macro RemoveProgram
  try_again:
  ClearErrors
  Delete "${PROGRAM}"
  Delete "$INSTDIR\manager-desk.exe"
  IfErrors 0 closed
  MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${NAME} is open. Close it, then choose Retry." /SD IDCANCEL IDRETRY try_again
  Abort "${NAME} is still open."
  closed:
  Delete "$INSTDIR\${NAME}.pkg"
  Delete "$INSTDIR\manager-desk.pkg"
  RMDir /r "$INSTDIR\_internal"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "..\..\dist\manager-desk\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"

  WriteRegStr HKCU "Software\Classes\.club" "" "${CLUB_CLASS}"
  WriteRegStr HKCU "Software\Classes\${CLUB_CLASS}" "" "${NAME} club file"
  WriteRegStr HKCU "Software\Classes\${CLUB_CLASS}\DefaultIcon" "" '"${PROGRAM}",0'
  WriteRegStr HKCU "Software\Classes\${CLUB_CLASS}\shell\open\command" "" '"${PROGRAM}" "%1"'
  System::Call "${ASSOCIATIONS_CHANGED}"

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${NAME}.lnk"
  ReadRegStr $0 HKCU "Software\Classes\.club" ""
  StrCmp $0 "${CLUB_CLASS}" 0 +2
  DeleteRegKey HKCU "Software\Classes\.club"
  DeleteRegKey HKCU "Software\Classes\${CLUB_CLASS}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  System::Call "${ASSOCIATIONS_CHANGED}"
SectionEnd
