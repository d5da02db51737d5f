# Compiles many source files as one unit. Reading the standard library, Highway and glm takes longer than most of our
# files do, and so does optimising the same templates again. CMake's own unity build cannot join kernels, since each
# has Highway include it once for every instruction set.

# Larger units save little more, take over a gigabyte each, and leave cores idle.
set(RETRORASTER_FILES_PER_UNIT 36)
set(RETRORASTER_KERNELS_PER_UNIT 9)

# Adds to `target` the fewest units of even size that hold `files`, with at most `limit` in each.
function(retroraster_add_units target name limit files)
    list(LENGTH files left)
    math(EXPR units "(${left} + ${limit} - 1) / ${limit}")
    set(first 0)
    while(units GREATER 0)
        math(EXPR count "${left} / ${units}")
        list(SUBLIST files ${first} ${count} text)
        list(TRANSFORM text REPLACE ".+" "#include \"\\0\"\n")
        list(JOIN text "" text)
        set(unit ${CMAKE_CURRENT_BINARY_DIR}/units/${target}-${name}-${units}.cpp)
        if(name MATCHES "kernels$")
            # Only the first inclusion of foreach_target.h does anything, but each kernel names itself for it.
            set(name_unit "#undef HWY_TARGET_INCLUDE\n#define HWY_TARGET_INCLUDE \"${unit}\"\n")
            set(text "${name_unit}#include <hwy/foreach_target.h>\n${text}${name_unit}")
        endif()
        file(CONFIGURE OUTPUT ${unit} CONTENT "@text@" @ONLY)
        target_sources(${target} PRIVATE ${unit})
        # g++ takes a joined file for a header, where private types in a class would be a fault. To clang, a
        # template's local names shadow the private names of whichever file instantiates it.
        set_source_files_properties(${unit} PROPERTIES COMPILE_OPTIONS
            "$<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>;$<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-shadow>")
        math(EXPR first "${first} + ${count}")
        math(EXPR left "${left} - ${count}")
        math(EXPR units "${units} - 1")
    endwhile()
endfunction()

# Gives `target` these .cpp files from `folder`, joined into units.
function(retroraster_join target folder sources)
    set(plain "")
    set(kernels "")
    foreach(source IN LISTS sources)
        file(STRINGS ${source} macro REGEX "^#define " LIMIT_COUNT 1)
        if(macro MATCHES "HWY_TARGET_INCLUDE")
            list(APPEND kernels ${source})
        elseif(macro)
            # It would reach the files after it.
            target_sources(${target} PRIVATE ${source})
        else()
            list(APPEND plain ${source})
        endif()
    endforeach()
    string(MAKE_C_IDENTIFIER ${folder} name)
    retroraster_add_units(${target} ${name} ${RETRORASTER_FILES_PER_UNIT} "${plain}")
    retroraster_add_units(${target} ${name}-kernels ${RETRORASTER_KERNELS_PER_UNIT} "${kernels}")
endfunction()
