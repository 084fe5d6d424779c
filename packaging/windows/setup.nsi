; The setup program. It installs for one user, so it needs no administrator. build.py gives it its definitions.

Target amd64-unicode
SetCompressor /SOLID ${COMPRESSOR}
!if ${COMPRESSOR} == lzma
    SetCompressorDictSize 32
!endif
RequestExecutionLevel user
ManifestDPIAware true

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include WordFunc.nsh

!define NAME "Minotaurus Workshop"
!define WINDOW "$INSTDIR\${NAME}.exe"
!define COMMAND "$INSTDIR\minotaurus.exe"
!define UNINSTALLER "$INSTDIR\Uninstall ${NAME}.exe"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\MinotaurusWorkshop"
!define FILE_TYPE "MinotaurusWorkshop.Labyrinth"

Name "${NAME}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
BrandingText "${NAME} ${VERSION}, an unofficial fan tool"

!define MUI_ICON "${WORK}/emblem.ico"
!define MUI_UNICON "${WORK}/emblem.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${WORK}/emblem.bmp"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "${NAME} is ready"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu. Its manual is in its Help menu."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Open it now"
!define MUI_FINISHPAGE_RUN_FUNCTION OpenTheWindow
!define MUI_FINISHPAGE_SHOWREADME
!define MUI_FINISHPAGE_SHOWREADME_TEXT "Put its icon on the desktop"
!define MUI_FINISHPAGE_SHOWREADME_FUNCTION PutOnTheDesktop
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "${NAME} will be removed. Your labyrinths, puzzles and settings will stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be opened for writing. It may hold unsaved work, so it is never ended from here.
!macro WaitUntilClosed PROGRAM_FILE
    ${DoWhile} ${FileExists} "${PROGRAM_FILE}"
        ClearErrors
        FileOpen $0 "${PROGRAM_FILE}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL "Please close ${NAME} first. If it is closed, it is still \
                finishing some work, so try again in a minute." /SD IDCANCEL IDRETRY`
            Abort "${NAME} is still running, so nothing was changed."
        ${EndIf}
    ${Loop}
!macroend

; Only what the setup put there, as the user may have saved labyrinths in this folder.
!macro RemoveTheProgram
    !insertmacro WaitUntilClosed "${WINDOW}"
    !insertmacro WaitUntilClosed "${COMMAND}"
    RMDir /r "$INSTDIR\workshop-files"
    Delete "${WINDOW}"
    Delete "${COMMAND}"
    Delete "$INSTDIR\Licences.txt"
!macroend

; Adds the folder to the user's Path with the SIGN +, and removes it with -.
; NSIS cuts long texts short, so a Path that might not fit is left as it is.
!macro ChangePath SIGN
    StrCpy $1 0
    System::Call 'advapi32::RegGetValueW(p 0x80000001, w "Environment", w "Path", i 0x1000FFFF, p 0, p 0, *i r1r1)'
    StrLen $2 "$INSTDIR;"
    IntOp $1 $1 / 2
    IntOp $1 $1 + $2
    ${If} $1 < ${NSIS_MAX_STRLEN}
        ReadRegStr $0 HKCU Environment Path
        ${WordReplace} ";$0;" ";$INSTDIR;" ";" "+" $0
        StrCpy $0 $0 -1 1
        !if ${SIGN} == +
            ${If} $0 == ""
                StrCpy $0 $INSTDIR
            ${Else}
                StrCpy $0 "$0;$INSTDIR"
            ${EndIf}
        !endif
        WriteRegExpandStr HKCU Environment Path $0
        SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
    ${Else}
        DetailPrint "Your Path is very long, so it was left as it is."
    ${EndIf}
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_OK "${NAME} needs Windows 10 or newer." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    !insertmacro RemoveTheProgram
    SetOutPath $INSTDIR
    File /r "${PROGRAM}/*"
    File "${WORK}/Licences.txt"
    WriteUninstaller "${UNINSTALLER}"

    ; A shortcut starts in this folder, and so does the first Save.
    SetOutPath $DOCUMENTS
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${WINDOW}"

    ; "Open with" offers the Workshop for TOML files. The program that opens them now stays the default.
    WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\DefaultIcon" "" "${WINDOW}"
    WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\shell\open\command" "" '"${WINDOW}" "%1"'
    WriteRegStr HKCU "Software\Classes\.toml\OpenWithProgids" "${FILE_TYPE}" ""

    !insertmacro ChangePath +

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${WINDOW}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"${UNINSTALLER}"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Function OpenTheWindow
    Exec '"${WINDOW}"'
FunctionEnd

Function PutOnTheDesktop
    CreateShortcut "$DESKTOP\${NAME}.lnk" "${WINDOW}"
FunctionEnd

; The settings' folder stays, because the user's own puzzles and the autosaves are in it.
Section Uninstall
    !insertmacro RemoveTheProgram
    Delete "${UNINSTALLER}"
    RMDir $INSTDIR
    Delete "$SMPROGRAMS\${NAME}.lnk"
    Delete "$DESKTOP\${NAME}.lnk"
    ; Machine code that was compiled for larger boards.
    RMDir /r "$LOCALAPPDATA\minotaurus\Cache"
    RMDir "$LOCALAPPDATA\minotaurus"

    DeleteRegValue HKCU "Software\Classes\.toml\OpenWithProgids" "${FILE_TYPE}"
    DeleteRegKey HKCU "Software\Classes\${FILE_TYPE}"
    !insertmacro ChangePath -
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
