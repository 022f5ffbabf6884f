/* These functions of LLVM's C API are the same in each release that is listed. Declaring them here
 * spares the build LLVM's headers, and lets it run with whichever release a machine has. */
#include "generate/llvm.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Pointers without a type came in 15. No release reads the bitcode of a later one. */
enum { OLDEST = PLUMB_BITCODE_VERSION > 15 ? PLUMB_BITCODE_VERSION : 15, NEWEST = 23 };
enum { LINK_ONCE_ODR = 3, CODE_GEN_DEFAULT = 2, RELOC_DEFAULT = 0, MODEL_JIT = 1, OBJECT_FILE = 1 };

typedef struct opaque *ref;
typedef ref create_linker(void *context, ref session, const char *triple);

#define FUNCTIONS(X)                                                                            \
    X(void, InitializeX86TargetInfo, (void))                                                    \
    X(void, InitializeX86Target, (void))                                                        \
    X(void, InitializeX86TargetMC, (void))                                                      \
    X(void, InitializeX86AsmPrinter, (void))                                                    \
    X(int, GetTargetFromTriple, (const char *, ref *, char **))                                 \
    X(ref, CreateTargetMachine, (ref, const char *, const char *, const char *, int, int, int)) \
    X(void, DisposeTargetMachine, (ref))                                                        \
    X(ref, ContextCreate, (void))                                                               \
    X(void, ContextSetDiagnosticHandler, (ref, void (*)(ref, void *), void *))                  \
    X(void, ContextDispose, (ref))                                                              \
    X(ref, CreateMemoryBufferWithMemoryRange, (const char *, size_t, const char *, int))        \
    X(int, ParseIRInContext, (ref, ref, ref *, char **))                                        \
    X(int, GetBitcodeModuleInContext2, (ref, ref, ref *))                                       \
    X(ref, GetFirstFunction, (ref))                                                             \
    X(ref, GetNextFunction, (ref))                                                              \
    X(int, IsDeclaration, (ref))                                                                \
    X(void, SetLinkage, (ref, int))                                                             \
    X(void, RemoveStringAttributeAtIndex, (ref, unsigned, const char *, unsigned))              \
    X(int, LinkModules2, (ref, ref))                                                            \
    X(ref, CreatePassBuilderOptions, (void))                                                    \
    X(void, DisposePassBuilderOptions, (ref))                                                   \
    X(ref, RunPasses, (ref, const char *, ref, ref))                                            \
    X(int, TargetMachineEmitToMemoryBuffer, (ref, ref, int, char **, ref *))                    \
    X(ref, OrcCreateRTDyldObjectLinkingLayerWithSectionMemoryManager, (ref))                    \
    X(ref, OrcCreateLLJITBuilder, (void))                                                       \
    X(void, OrcLLJITBuilderSetObjectLinkingLayerCreator, (ref, create_linker *, void *))        \
    X(ref, OrcCreateLLJIT, (ref *, ref))                                                        \
    X(ref, OrcDisposeLLJIT, (ref))                                                              \
    X(const char *, OrcLLJITGetTripleString, (ref))                                             \
    X(ref, OrcLLJITGetMainJITDylib, (ref))                                                      \
    X(ref, OrcLLJITAddObjectFile, (ref, ref, ref))                                              \
    X(ref, OrcLLJITLookup, (ref, uint64_t *, const char *))                                     \
    X(void, ConsumeError, (ref))                                                                \
    X(void, DisposeMessage, (char *))

static struct {
    bool is_loaded;
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member
#define DECLARE(result, name, parameters) result(*name) parameters;
    FUNCTIONS(DECLARE)
#undef DECLARE
} api;

struct llvm {
    const struct target *target;
    ref jit, machine;
};

static void *open_library(void)
{
    void *library = NULL;
    for (int version = NEWEST; !library && version >= OLDEST; version--) {
        char name[32];
        snprintf(name, sizeof name, version >= 18 ? "libLLVM.so.%d.1" : "libLLVM-%d.so", version);
        library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    }
    return library;
}

static void load(void)
{
    void *library = open_library();
    if (!library)
        return;
#define FIND(result, name, parameters)                                    \
    if (!(api.name = (__typeof__(api.name))dlsym(library, "LLVM" #name))) \
        return;
    FUNCTIONS(FIND)
#undef FIND
    api.InitializeX86TargetInfo();
    api.InitializeX86Target();
    api.InitializeX86TargetMC();
    api.InitializeX86AsmPrinter();
    api.is_loaded = true;
}

static bool succeeds(ref error)
{
    if (error)
        api.ConsumeError(error);
    return !error;
}

/* The linker that 17 prefers looks for LLVM's functions among the program's own, and so fails in a
 * library that was loaded privately. */
static ref plain_linker(void *context, ref session, const char *triple)
{
    (void)context, (void)triple;
    return api.OrcCreateRTDyldObjectLinkingLayerWithSectionMemoryManager(session);
}

struct llvm *plumb_llvm_open(const struct target *target)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    struct llvm *llvm = api.is_loaded ? calloc(1, sizeof *llvm) : NULL;
    if (!llvm)
        return NULL;
    llvm->target = target;
    ref x86, builder = api.OrcCreateLLJITBuilder();
    api.OrcLLJITBuilderSetObjectLinkingLayerCreator(builder, plain_linker, NULL);
    if (succeeds(api.OrcCreateLLJIT(&llvm->jit, builder)) &&
        !api.GetTargetFromTriple(api.OrcLLJITGetTripleString(llvm->jit), &x86, NULL) &&
        (llvm->machine =
             api.CreateTargetMachine(x86, api.OrcLLJITGetTripleString(llvm->jit), "x86-64",
                                     target->features, CODE_GEN_DEFAULT, RELOC_DEFAULT, MODEL_JIT)))
        return llvm;
    plumb_llvm_close(llvm);
    return NULL;
}

void plumb_llvm_close(struct llvm *llvm)
{
    if (llvm && llvm->machine)
        api.DisposeTargetMachine(llvm->machine);
    if (llvm && llvm->jit)
        succeeds(api.OrcDisposeLLJIT(llvm->jit));
    free(llvm);
}

/* Otherwise LLVM prints, and exits on an error. */
static void keep_quiet(ref diagnostic, void *context)
{
    (void)diagnostic, (void)context;
}

/* From 23 on, nothing is inlined into a function for another processor. So a stencil loses the one
 * that clang named, and takes the target machine's, as a segment does. */
static void prepare_stencil(ref function)
{
    static const char *const attributes[] = {"target-cpu", "target-features", "tune-cpu"};
    api.SetLinkage(function, LINK_ONCE_ODR);
    for (size_t i = 0; i < sizeof attributes / sizeof *attributes; i++)
        api.RemoveStringAttributeAtIndex(function, ~0u, attributes[i],
                                         (unsigned)strlen(attributes[i]));
}

/* Only the stencils that the module calls are read. */
static bool link_stencils(const struct llvm *llvm, ref context, ref module)
{
    ref stencils;
    if (api.GetBitcodeModuleInContext2(
            context,
            api.CreateMemoryBufferWithMemoryRange(llvm->target->bitcode,
                                                  *llvm->target->bitcode_size, "", 0),
            &stencils))
        return false;
    for (ref each = api.GetFirstFunction(stencils); each; each = api.GetNextFunction(each))
        if (!api.IsDeclaration(each))
            prepare_stencil(each);
    return !api.LinkModules2(module, stencils);
}

void (*plumb_llvm_compile(struct llvm *llvm, const char *ir, const char *name))(void)
{
    static const char passes[] = "always-inline,globaldce,function(sroa,early-cse,instcombine)";
    ref context = api.ContextCreate(), options = api.CreatePassBuilderOptions(), module, object;
    char *message = NULL;
    uint64_t address = 0;
    api.ContextSetDiagnosticHandler(context, keep_quiet, NULL);
    const bool ok =
        !api.ParseIRInContext(context, api.CreateMemoryBufferWithMemoryRange(ir, strlen(ir), "", 1),
                              &module, &message) &&
        link_stencils(llvm, context, module) &&
        succeeds(api.RunPasses(module, passes, llvm->machine, options)) &&
        !api.TargetMachineEmitToMemoryBuffer(llvm->machine, module, OBJECT_FILE, &message,
                                             &object) &&
        succeeds(
            api.OrcLLJITAddObjectFile(llvm->jit, api.OrcLLJITGetMainJITDylib(llvm->jit), object)) &&
        succeeds(api.OrcLLJITLookup(llvm->jit, &address, name));
    api.DisposeMessage(message);
    api.DisposePassBuilderOptions(options);
    api.ContextDispose(context); /* and its modules */
    // NOLINTNEXTLINE(performance-no-int-to-ptr): LLVM gives an address as a number
    return ok ? (void (*)(void))(uintptr_t)address : NULL;
}
