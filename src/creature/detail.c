#include "creature/detail.h"

const DetailLevel detail_levels[LOD_COUNT] = {
    [LOD_CLOSE] = {"close", 360, 0.0008F, 0.09F},
    [LOD_MEDIUM] = {"medium", 170, 0.0017F, 0.12F},
    [LOD_FAR] = {"far", 0, 0.004F, 0.16F},
};
