add_library(pasch_coach STATIC advice.cpp pools.cpp position.cpp rule_of_thumb.cpp)
target_link_libraries(pasch_coach PUBLIC pasch_rules)
