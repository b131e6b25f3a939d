add_library(pasch_records STATIC
    club.cpp form.cpp record_csv.cpp record_json.cpp setup_json.cpp standings.cpp verify.cpp)
target_link_libraries(pasch_records PUBLIC pasch_wire)
