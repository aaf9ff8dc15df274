/* The least of Windows.UI.ViewManagement.UISettings: Qt asks it for the system's colours, or aborts. */
#include <windows.h>

typedef struct { void **methods; } Object;
enum { BACKGROUND, FOREGROUND };

static Object settings;

static HRESULT query_interface(Object *self, const GUID *kind, Object **found) { *found = self; return S_OK; }
static ULONG count_references(void) { return 1; }
static HRESULT missing(void) { return E_NOTIMPL; }
static HRESULT activate(Object *self, Object **made) { *made = &settings; return S_OK; }

/* White, black, or else Windows' usual blue. The lowest byte is the opacity. */
static HRESULT get_colour(Object *self, int which, DWORD *colour) {
    *colour = which == BACKGROUND ? 0xFFFFFFFF : which == FOREGROUND ? 0x000000FF : 0xD77800FF;
    return S_OK;
}

#define INSPECTABLE query_interface, count_references, count_references, missing, missing, missing
static Object settings = {(void *[]){INSPECTABLE, get_colour, missing, missing}};
static Object factory = {(void *[]){INSPECTABLE, activate}};

__declspec(dllexport) HRESULT DllGetActivationFactory(void *name, Object **found) { *found = &factory; return S_OK; }
