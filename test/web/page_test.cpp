// SPDX-License-Identifier: BSL-1.0
// Starting a browser costs more than a flow, so each test has several.
#include "support/model.hpp"
#include "web/open_page.hpp"

namespace {

using test::open_page;

void slices_explains_and_downloads(open_page& at) {
  test::browser& page = at.page;
  CHECK(page.shows("[data-algorithm=llorens_prec]", "Reduction: 54.55"));
  at.folder.write(
      "file.net",
      "net mine\npl a (2) pl x (10000)\ntr t a -> b\ntr u b*2 -> c\ntr v x -> y\ntr w c ->\n");
  page.type("#file", (at.folder / "file.net").string());
  REQUIRE(page.shows("#net-figures", "5 places, 4 transitions, 7 arcs"));
  CHECK(page.shows("#picture [data-id=x] .tokens", "10000"));

  at.click_node("c");
  CHECK(page.shows("[data-algorithm=rakow_ctl]", "6 of 9 nodes"));
  CHECK(at.has_nodes(".node.out", "x,y,v,w"));
  at.click_node("v");
  CHECK(at.has_nodes(".node.out", "y,w"));
  page.click("[data-algorithm=impact]");
  CHECK(at.has_nodes(".node.out", "a,b,t,u"));
  page.click("#chosen button:last-child");
  page.click("[data-algorithm=rakow_ctl]");
  page.click("#view-slice");
  CHECK(at.has_nodes(".node", "a,b,c,t,u,w"));

  // The second starts before the first has ended.
  page.evaluate("['same', 'lola'].map(format => (document.getElementById('format').value = format, "
                "document.getElementById('download').click()))");
  CHECK(test::contents(at.downloaded("mine_rakow_ctl.net")) ==
        "net mine\npl a (2)\ntr t a -> b\ntr u b*2 -> c\ntr w c ->\n");
  CHECK(test::describe(test::load(at.downloaded("mine_rakow_ctl.lola")).net) ==
        "a=2 b c; t: a -> b; u: 2*b -> c; w: c ->");

  page.reload();
  CHECK(page.shows("#slice-name", "rakow_ctl"));
  CHECK(at.has_nodes(".node.out", "x,y,v"));
  page.click("#node-list .transition");
  CHECK(page.shows("#why-chain", "t puts tokens on bb is an input of u"));
  at.click_node("v");
  CHECK(page.shows("#why-chain", "v changes no place that the criterion depends on"));
  page.click("#tab-properties");
  CHECK(page.shows("#properties", "num_places53changed"));
  CHECK(page.shows("#properties", "boundedyesyespreserved"));
}

void plays_only_real_steps(open_page& at) {
  test::browser& page = at.page;
  page.click("#tab-play");
  CHECK(at.has_nodes(".enabled", "t,v"));
  const std::string undo_position = "document.getElementById('undo').getBoundingClientRect().y";
  const std::string before = page.evaluate(undo_position);
  for (const char* transition : {"t", "v", "w"})
    at.click_node(transition);
  CHECK(page.shows("#error", "w cannot fire now"));
  CHECK(page.evaluate(undo_position) == before);
  for (const char* transition : {"t", "u", "w"})
    at.click_node(transition);
  CHECK(page.shows("#played-count", "5 steps"));
  CHECK(page.evaluate("document.getElementById('error').hidden") == "true");
  page.evaluate(
      "[1, 2].map(() => document.getElementById('undo').click())"); // Faster than the answers.
  CHECK(at.has_nodes(".enabled", "u,v"));
  at.click_node("u");
  page.click("#slice-run");
  CHECK(page.shows("[data-algorithm=sequence]", "5 of 9 nodes"));
  CHECK(test::load(at.download("pnml", "mine_sequence.pnml")).net.transition_count() == 2);
}

void keeps_markup_as_text(open_page& at) {
  test::browser& page = at.page;
  const std::string markup = "<img src=x onerror=alert(1)><script>alert(2)</script>";
  at.drop("markup.net", "net {" + markup + "} pl {" + markup +
                            "} (1) tr {<svg onload=alert(3)>} {" + markup + "} -> q");
  REQUIRE(page.shows("#net-title", markup));
  CHECK(page.shows("#picture .caption", markup));
  at.enter("#search", "q");
  at.enter("#search", "img");
  CHECK(page.shows("#chosen", markup));
  page.click("#node-list .transition");
  CHECK(page.shows("#why-chain", "<svg onload=alert(3)> puts tokens on q"));
  page.click("#tab-play");
  CHECK(page.shows("#enabled", "<svg onload"));
  at.paste("pl p\ntr t p*" + markup);
  CHECK(page.shows("#error", "pasted, line 2"));
  CHECK(page.evaluate(
            "document.querySelectorAll('img, body script, [onload], [onerror]').length") == "0");

  page.click("#tab-slice");
  at.paste("pl p (1) tr t p -> {<script>}");
  at.enter("#search", "script");
  CHECK_THAT(test::contents(at.download("svg", "pasted_llorens_prec.svg")),
             test::mentions("&lt;script&gt;") && !test::mentions("<script"));
}

void finds_nodes_and_nets(open_page& at) {
  test::browser& page = at.page;
  std::string nets;
  for (int i = 0; i < 12; ++i)
    nets += fmt::format(
        "<net id='net_{0}'><place id='stp1'/><place id='P1'/><place id='P2'/><place id='P3'/>"
        "<place id='a'><name><text>twin</text></name></place>"
        "<place id='b'><name><text>twin</text></name></place></net>",
        i);
  at.drop("many.pnml", "<pnml>" + nets + "</pnml>");
  page.click("#nets button:last-child");
  REQUIRE(page.shows("#net-title", "net_11"));
  for (const char* text : {"p1", "P2, P3", "twin (b)"})
    at.enter("#search", text);
  CHECK(page.shows("#chosen", "P1 ×P2 ×P3 ×twin (b) ×"));
  CHECK(page.shows("[data-algorithm=yu]", "Empty: no run adds a token"));
  at.enter("#search", "stp1,lost");
  CHECK(page.shows("#search-note", "No node matches “lost”"));
  page.click("#tab-check");
  at.enter("#formula", "EF b > 0");
  CHECK(page.shows("#verdict", "\"twin (b)\" > 0"));
  page.click("#tab-slice");
}

void draws_parts_of_a_large_net(open_page& at) {
  test::browser& page = at.page;
  at.drop("chain.pnml", test::format(test::chain(2000)));
  REQUIRE(page.shows("#net-figures", "2,001 places"));
  CHECK(page.shows("#stage-note", "too large to draw whole"));
  at.enter("#search", "p2");
  CHECK(at.has_nodes(".node", "p0,p1,p2,t0,t1"));
  page.type("#node-filter", "t");
  CHECK(page.evaluate("document.getElementById('node-list').textContent") == "t0t1");
  page.click("#view-near");
  at.enter("#centre", "p1000");
  CHECK(at.has_nodes(".node.out", "p999,p1000,p1001,t999,t1000"));
  page.click("#view-slice");
  page.click("[data-algorithm=impact]");
  CHECK(page.shows("#stage-note", "only the nearest are drawn"));
  page.click("#tab-play");
  page.click("#enabled button");
  CHECK(page.shows("#play-marking", "p0 = 0, p1 = 1"));
}

void obeys_the_keyboard(open_page& at) {
  test::browser& page = at.page;
  page.type("#picture [tabindex='0']", std::string(test::right_key) + test::enter_key);
  CHECK(at.has_nodes(".chosen", "P1,P6,P9"));
  const std::string view = "document.getElementById('picture').viewBox.baseVal.width";
  const double whole = std::stod(page.evaluate(view));
  page.type("#picture [tabindex='0']", "+");
  CHECK(std::stod(page.evaluate(view)) < whole);
}

void checks_the_gallery(open_page& at) {
  test::browser& page = at.page;
  page.click("#tab-check");
  for (const auto& [name, verdict] : {std::pair("philosophers", "is true"),
                                      {"tunnel", "is false"},
                                      {"pn_example", "is true"},
                                      {"ring", "is true"},
                                      {"mutex", "is true"}}) {
    at.load_example(name);
    page.click("#check");
    CHECK(page.shows("#verdict", verdict));
  }
  CHECK(page.shows("#reasons [aria-pressed=true]", "= 1"));
  CHECK(page.evaluate("document.querySelectorAll('#picture .node.marked').length") == "3");
  at.enter("#formula", "AG critical_a = 0 OR critical_b = 0");
  CHECK(page.shows("#error", "write '(AG critical_a = 0) OR"));
  at.enter("#formula", "AG z = 0");
  CHECK(page.shows("#error", "line 1, column 4"));

  at.load_example("workflow");
  page.click("#check");
  page.click("#witness-end");
  page.click("#reasons button");
  CHECK(at.has_nodes(".marked", "parcel,closed"));
  CHECK(page.shows("#picture [data-id=closed] .tokens", "●"));
  page.click("#analyses [value=sound]");
  CHECK(page.shows("#verdict", "is not sound"));

  at.load_example("server");
  page.click("#check");
  CHECK(page.shows("#witness-position", "1 step, then a loop of 2 for ever"));
  for (const char* button : {"#witness-end", "#witness-next", "#witness-end", "#witness-play"})
    page.click(button);
  CHECK(page.shows("#played", "askdeferresumedefer"));
}

void takes_colours_and_rates(open_page& at) {
  test::browser& page = at.page;
  at.load_example("ring");
  at.click_node("enter");
  CHECK(page.shows("#enabled", "leave(x=a)"));

  at.load_example("queue");
  CHECK(page.shows("#enabled", "arrive"));
  page.click("#untimed");
  CHECK(page.shows("#enabled", "arrive"));
  page.click("#tab-slice");
  CHECK_THAT(test::contents(at.download("same", "queue_llorens_prec.PNPRO")),
             test::mentions("delay=\"0.5\"") && !test::mentions("archive"));
}

void cancels_long_work(open_page& at) {
  test::browser& page = at.page;
  at.drop("endless.net", "pl p (1) tr t p -> p*2 q tr u q p*2 -> p");
  REQUIRE(page.shows("#net-title", "endless"));
  page.click("#tab-check");
  at.enter("#formula", "AG EF p = 1");
  CHECK(page.shows("#progress.long", "of at most 60 s"));
  page.evaluate("['check', 'cancel'].map(id => document.getElementById(id).click())");
  CHECK(page.shows("#verdict", "Cancelled"));
}

void in_browser(test::engine kind, std::initializer_list<void (*)(open_page&)> flows) {
  if (!test::browser::is_installed(kind)) {
    WARN("SKIPPED: the browser and its driver are not both on PATH");
    return;
  }
  open_page at(kind);
  for (const auto flow : flows)
    flow(at);
}

void slice_in(test::engine kind) {
  in_browser(kind, {slices_explains_and_downloads, plays_only_real_steps, keeps_markup_as_text,
                    finds_nodes_and_nets, draws_parts_of_a_large_net});
}

void check_in(test::engine kind) {
  in_browser(kind,
             {obeys_the_keyboard, checks_the_gallery, takes_colours_and_rates, cancels_long_work});
}

} // namespace

TEST_CASE("in Chromium, the page slices nets of any size and text", "[large]") {
  slice_in(test::engine::chromium);
}

TEST_CASE("in Firefox, the page slices nets of any size and text", "[large]") {
  slice_in(test::engine::firefox);
}

TEST_CASE("in Chromium, the page checks and plays the gallery's nets", "[large]") {
  check_in(test::engine::chromium);
}

TEST_CASE("in Firefox, the page checks and plays the gallery's nets", "[large]") {
  check_in(test::engine::firefox);
}
