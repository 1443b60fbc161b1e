// Makes the standard's globals. Each installer is in the file or folder named after its global.
#pragma once

void builtins_install(void);
