#include "crowd.hpp"

#include <charconv>
#include <deque>
#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <fmt/format.h>

#include "protocol/wire/names.hpp"

namespace pasch::bench {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::ip::tcp;
using Clock = std::chrono::steady_clock;
using Socket = asio::basic_stream_socket<tcp, asio::io_context::executor_type>;

tcp::endpoint on_loopback(Port port) {
    return {asio::ip::address_v4::loopback(), port};
}

/// Parsing every update would cost the generator more than the move costs the server.
int number_after(std::string_view text, std::string_view label) {
    const std::size_t at = text.find(label);
    if (at == std::string_view::npos) throw std::runtime_error(fmt::format("Unexpected message: {}", text));
    int number = 0;
    std::from_chars(text.data() + at + label.size(), text.data() + text.size(), number);
    return number;
}

struct Progress {
    int rooms_at_work = 0;
    std::function<bool()> mark;
    Clock::time_point last_marked;
    std::vector<TimedMove> moves;
};

class Room {
public:
    Room(asio::io_context& context, Dialect dialect, Progress& progress)
        : timer_(context), context_(context), dialect_(dialect), progress_(progress) {}

    void seat(Port port, const std::string& code, int seats) {
        by_id_.resize(seats);
        awaited_ = dialect_ == Dialect::pasch ? seats : 0;
        progress_.rooms_at_work += awaited_ > 0 ? 1 : 0;
        for (int seat = 0; seat < seats; ++seat) {
            Player& player = players_.emplace_back(context_);
            player.stream.next_layer().connect(on_loopback(port));
            player.stream.next_layer().set_option(tcp::no_delay(true));
            player.stream.handshake("localhost", "/ws/" + code);
            by_id_[seat] = &player;
            if (dialect_ == Dialect::pasch) send(player, fmt::format(R"({{"type":"join","name":"Player {}"}})", seat));
            read(player);
        }
    }

    void play(int moves, Clock::time_point first_due, std::optional<Seconds> interval) {
        ++progress_.rooms_at_work;
        moves_left_ = moves;
        due_ = first_due;
        interval_ = interval;
        move_when_due();
    }

private:
    struct Player {
        explicit Player(asio::io_context& context) : stream(context.get_executor()) { stream.secure_prng(false); }

        beast::websocket::stream<Socket, false> stream;
        beast::flat_buffer input;
    };

    static void send(Player& player, const std::string& text) { player.stream.write(asio::buffer(text)); }

    void read(Player& player) {
        player.stream.async_read(player.input, [this, &player](beast::error_code error, std::size_t) {
            if (error) throw beast::system_error(error);
            receive(player, {static_cast<const char*>(player.input.data().data()), player.input.size()});
            player.input.clear();
            read(player);
        });
    }

    void receive(Player& player, std::string_view text) {
        if (text.starts_with(R"({"type":"error")")) throw std::runtime_error(std::string(text));
        if (text.starts_with(R"({"type":"welcome")")) {
            by_id_[number_after(text, R"("player":"p)") - 1] = &player;
            if (++welcomed_ == by_id_.size()) send(*by_id_.front(), R"({"type":"start"})");
        }
        const bool is_awaited = moves_left_ > 0 || text.contains(R"({"type":"started")");
        if (!is_awaited || --awaited_ > 0) return;

        if (const std::size_t turn = text.find(R"("turn":{)"); turn != std::string_view::npos) {
            mover_ = number_after(text.substr(turn), R"("player":"p)") - 1;
        }
        if (moves_left_ > 0) note_move_seen();
        if (moves_left_ == 0) --progress_.rooms_at_work;
    }

    void note_move_seen() {
        progress_.moves.push_back({Clock::now() - due_, progress_.last_marked >= due_});
        due_ = interval_ ? due_ + std::chrono::duration_cast<Clock::duration>(*interval_) : Clock::now();
        if (--moves_left_ > 0) move_when_due();
    }

    void move_when_due() {
        if (due_ <= Clock::now()) {
            move();
            return;
        }
        timer_.expires_at(due_);
        timer_.async_wait([this](beast::error_code) { move(); });
    }

    void move() {
        constexpr std::array holds{"", "0,1", "0,1,3"};
        const std::size_t step = step_++;
        const std::size_t within_turn = step % (holds.size() + 1);
        const std::size_t round = step / (holds.size() + 1) / players_.size();
        const auto& fields = protocol::names<rules::Field>;
        awaited_ = static_cast<int>(players_.size());
        if (progress_.mark && progress_.mark()) progress_.last_marked = Clock::now();
        if (within_turn < holds.size()) {
            send(*by_id_[mover_], fmt::format(R"({{"type":"roll","step":{0},"held":[{1}],"nonce":"{0:016x}"}})", step,
                                              holds.at(within_turn)));
        } else {
            send(*by_id_[mover_], fmt::format(R"({{"type":"score","step":{},"field":"{}","column":{}}})", step,
                                              fields.at(round % fields.size()), round / fields.size()));
        }
    }

    asio::steady_timer timer_;
    asio::io_context& context_;
    Dialect dialect_;
    Progress& progress_;
    std::deque<Player> players_;
    std::vector<Player*> by_id_;
    std::size_t welcomed_ = 0;
    int awaited_ = 0;
    int mover_ = 0;
    std::size_t step_ = 0;
    int moves_left_ = 0;
    Clock::time_point due_;
    std::optional<Seconds> interval_;
};

std::string create_room(Port port, int columns) {
    const Answer answer = ask(port, "/api/rooms", fmt::format(R"({{"rules":{{"columns":{}}}}})", columns));
    if (answer.status != 201) throw std::runtime_error(answer.body);
    const std::string code = answer.body.substr(answer.body.find(":\"") + 2);
    return code.substr(0, code.find('"'));
}

}  // namespace

Port free_port() {
    asio::io_context context;
    return tcp::acceptor(context, on_loopback(0)).local_endpoint().port();
}

bool is_listening(Port port) {
    asio::io_context context;
    beast::error_code error;
    std::ignore = Socket(context.get_executor()).connect(on_loopback(port), error);
    return !error;
}

Answer ask(Port port, const std::string& target, const std::string& body) {
    asio::io_context context;
    Socket socket(context.get_executor());
    socket.connect(on_loopback(port));
    http::request<http::string_body> request(body.empty() ? http::verb::get : http::verb::post, target, 11, body);
    request.prepare_payload();
    http::write(socket, request);

    beast::flat_buffer input;
    http::response<http::string_body> response;
    http::read(socket, input, response);
    return {response.result_int(), response.body()};
}

struct Crowd::Rooms {
    asio::io_context context{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE};
    Progress progress;
    std::deque<Room> all;

    void run() {
        constexpr auto patience = std::chrono::seconds(20);
        while (progress.rooms_at_work > 0) {
            if (context.run_one_for(patience) == 0) throw std::runtime_error("The server has stopped answering.");
        }
    }
};

Crowd::Crowd(Port port, Dialect dialect, const Party& party) : rooms_(std::make_unique<Rooms>()) {
    for (int room = 0; room < party.rooms; ++room) {
        const std::string code = dialect == Dialect::pasch ? create_room(port, party.columns) : std::to_string(room);
        rooms_->all.emplace_back(rooms_->context, dialect, rooms_->progress).seat(port, code, party.seats);
        rooms_->context.poll();
    }
    rooms_->run();
}

Crowd::~Crowd() = default;

std::vector<TimedMove> Crowd::play(int moves, std::optional<Seconds> interval, std::function<bool()> mark) {
    rooms_->progress.mark = std::move(mark);
    const Seconds spacing = interval.value_or(Seconds::zero()) / static_cast<double>(rooms_->all.size());
    Clock::time_point due = Clock::now() + (interval ? std::chrono::milliseconds(50) : Clock::duration::zero());
    for (Room& room : rooms_->all) {
        room.play(moves, due, interval);
        due += std::chrono::duration_cast<Clock::duration>(spacing);
    }
    rooms_->run();
    return std::exchange(rooms_->progress.moves, {});
}

}  // namespace pasch::bench
