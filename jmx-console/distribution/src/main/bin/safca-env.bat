@rem safca.bat calls this. The console runs on the Java in JAVA_HOME, or else on the one in PATH, with SAFCA_JAVA_OPTS.
@rem JAVACMD cannot hold a path with spaces, so JAVA_HOME goes first in the launcher's own PATH.
set JAVACMD=java
if defined JAVA_HOME set "PATH=%JAVA_HOME%\bin;%PATH%"
set JAVA_OPTS=%SAFCA_JAVA_OPTS%

@rem These are meant for the application: its heap, its ports, and the agent itself.
set JAVA_TOOL_OPTIONS=
set JDK_JAVA_OPTIONS=
set CLASSPATH_PREFIX=
