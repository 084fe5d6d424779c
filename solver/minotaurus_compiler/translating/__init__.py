"""The compiler proper: from Python's syntax trees to LLVM's instructions. Only the compiler's process imports it.

From the top down:

    translation                         the whole program: finds its functions, and makes the object file
    statements, calls, displays,        walk the syntax tree of one function; each class extends the next
    expressions
    names, sources                      what a name stands for; the text of a function
    operators, lasting                  what operators do to each kind of value; copying to lasting memory
    body, emitting, scratch             one function in the making: values and objects; jumps and calls; wide values
    vectors; formulas, wide             masks that fit the processor's registers, and those that do not
    library                             lists, dictionaries and built-in functions, written in the dialect itself
"""
