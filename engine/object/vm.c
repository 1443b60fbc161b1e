#include "object/vm.h"

Vm vm;
