#include "coach/solver/pools.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <tuple>
#include <vector>

namespace pasch::coach {
namespace {

using Faces = std::vector<int>;

std::tuple<std::size_t, std::size_t, Faces> sort_key(const Faces& faces) {
    return {faces.size(), std::set(faces.begin(), faces.end()).size(), faces};
}

std::vector<Faces> all_pools_in_order() {
    std::vector<Faces> all{Faces{}};
    for (int pool = 0; pool < first_full_pool; ++pool) {
        const int lowest_face = all[pool].empty() ? 1 : all[pool].back();
        for (int face = lowest_face; face <= rules::face_count; ++face) {
            Faces larger = all[pool];
            larger.push_back(face);
            all.push_back(std::move(larger));
        }
    }
    std::ranges::sort(all, {}, sort_key);
    return all;
}

Pools make_pools() {
    const std::vector<Faces> all = all_pools_in_order();
    std::map<Faces, Pool> numbers;
    Pools made;
    made.orders[0] = 1;
    for (Pool pool = 0; pool < pool_count; ++pool) {
        const Faces& faces = all[pool];
        numbers[faces] = pool;
        std::ranges::copy(faces, made.faces[pool].begin());
        for (int die = 0; die < std::ssize(faces); ++die) {
            if (die > 0 && faces[die] == faces[die - 1]) continue;
            Faces rest = faces;
            rest.erase(rest.begin() + die);
            const Pool smaller = numbers.at(rest);
            made.without_face[pool][made.distinct_faces[pool]++] = smaller;
            made.with_face[smaller][faces[die] - 1] = pool;
            made.orders[pool] += made.orders[smaller];
        }
        Pools::Run& run = made.runs[faces.size()][made.distinct_faces[pool]];
        if (run.end == 0) run.begin = pool;
        run.end = pool + 1;
    }
    return made;
}

}  // namespace

const Pools& pools() {
    static const Pools made = make_pools();
    return made;
}

Pool pool_of(const rules::Dice& dice, rules::Held held) {
    Pool pool = 0;
    for (const int position : held)
        pool = pools().with_face[pool][dice[position] - 1];
    return pool;
}

void average_over_throws(PoolValues& values) {
    const auto& with_face = pools().with_face;
    for (int pool = first_full_pool - 1; pool >= 0; --pool) {
        double sum = 0;
        for (const Pool larger : with_face[pool])
            sum += values[larger];
        values[pool] = sum / rules::face_count;
    }
}

PoolValues best_holds(PoolValues values) {
    const Pools& all = pools();
    std::fill(values.begin() + first_full_pool, values.end(), std::numeric_limits<double>::lowest());
    for (int pool = 1; pool < pool_count; ++pool) {
        for (const Pool smaller : all.one_smaller(pool))
            values[pool] = std::max(values[pool], values[smaller]);
    }
    return values;
}

}  // namespace pasch::coach
