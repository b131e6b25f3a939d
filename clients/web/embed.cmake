# Usage: cmake -DBUNDLE=FOLDER -DOUTPUT=FILE -P embed.cmake
# Writes the definition of `pasch::web::page_files`.
file(GLOB_RECURSE paths RELATIVE ${BUNDLE} ${BUNDLE}/*)

set(entries "")
foreach(path IN LISTS paths)
    file(READ ${BUNDLE}/${path} hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    string(APPEND entries "        {\"${path}\", \"${escaped}\"sv},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"web/page_files.hpp\"

std::span<const pasch::web::File> pasch::web::page_files() {
    using namespace std::string_view_literals;
    static constexpr File files[] = {
${entries}    };
    return files;
}
")
