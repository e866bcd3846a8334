@echo off
rem Starts unrman on its own Java, or that of JAVA_HOME, or else of PATH. JAVA_OPTS holds more options, such as -Xmx4g.
setlocal DisableDelayedExpansion

set "UNRMAN_JAVA=java.exe"
if defined JAVA_HOME set "UNRMAN_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%~dp0..\runtime\bin\java.exe" set "UNRMAN_JAVA=%~dp0..\runtime\bin\java.exe"

if exist "%UNRMAN_JAVA%" goto run
where /q java.exe && set "UNRMAN_JAVA=java.exe" && goto run
echo unrman: Java 17 or later is needed; put it on PATH, or set JAVA_HOME to its folder 1>&2
exit /b 1

:run
"%UNRMAN_JAVA%" -XX:-UsePerfData -Dsun.misc.unsafe.memory.access=allow %JAVA_OPTS% -jar "%~dp0..\lib\unrman-cli.jar" %*
exit /b %ERRORLEVEL%
