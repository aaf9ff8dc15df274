@echo off
rem Open club files with the application in this folder, for this user.
set classes=HKCU\Software\Classes
reg add "%classes%\.club" /ve /d ManagerDesk.Club /f
reg add "%classes%\ManagerDesk.Club" /ve /d "Manager Desk club file" /f
reg add "%classes%\ManagerDesk.Club\DefaultIcon" /ve /d "%~dp0Manager Desk.exe" /f
reg add "%classes%\ManagerDesk.Club\shell\open\command" /ve /d "\"%~dp0Manager Desk.exe\" \"%%1\"" /f
