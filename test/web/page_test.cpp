// SPDX-License-Identifier: BSL-1.0
#include "common/json.hpp"
#include "support/catch.hpp"
#include "support/model.hpp"
#include "web/web_support.hpp"

#include <thread>

namespace {

constexpr const char* enter_key = "\uE007";
constexpr const char* right_key = "\uE014";

/// pn_web's page in a browser, with the published example loaded.
struct open_page {
  test::scratch folder;
  test::local_server server = test::start_pn_web({"--timeout", "30"});
  test::browser page{server.url(), folder / ""};

  open_page() { REQUIRE(page.shows("[data-algorithm=llorens_prec]", "10 of 22 nodes")); }

  void paste(const std::string& text) {
    page.click("#paste");
    page.fill("#pasted", text);
    page.click("#paste-load");
  }

  void click_node(const std::string& id) { page.click("#picture [data-id='" + id + "'] .shape"); }

  /// The ids of the picture's nodes that match, once they are these.
  bool has_nodes(const std::string& selector, const std::string& ids) {
    return page.await("'<' + [...document.querySelectorAll('#picture " + selector +
                          "')].map(n => n.dataset.id) + '>'",
                      '<' + ids + '>') == '<' + ids + '>';
  }

  test::fs::path download(const std::string& format, const std::string& name) {
    page.click("#format option[value=" + format + "]");
    page.click("#download");
    for (int tries = 0;
         tries < 3000 && (!exists(folder / name) || test::fs::is_empty(folder / name)); ++tries)
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    return folder / name;
  }
};

bool lacks_browser() {
  if (!test::browser::is_installed())
    WARN("SKIPPED: chromium and chromedriver are not both on PATH");
  return !test::browser::is_installed();
}

} // namespace

TEST_CASE("in the page one can load, pick places, compare, fire, check and download", "[large]") {
  if (lacks_browser())
    return;
  open_page at;
  test::browser& page = at.page;
  at.folder.write("mine.net",
                  "net mine pl a (2) pl x (1) tr t a -> b tr u b*2 -> c tr v x -> y tr w c ->");
  page.type("#file", (at.folder / "mine.net").string());
  REQUIRE(page.shows("#net-figures", "5 places, 4 transitions, 7 arcs"));

  at.click_node("c");
  CHECK(page.shows("[data-algorithm=rakow_ctl]", "6 of 9 nodes"));
  CHECK(at.has_nodes(".node.out", "x,y,v,w"));
  page.type("#search", std::string("y") + enter_key);
  CHECK(at.has_nodes(".node.out", "w"));
  page.click("#chosen button:last-child");
  page.click("[data-algorithm=rakow_ctl]");
  CHECK(at.has_nodes(".node.out", "x,y,v"));
  CHECK(test::describe(test::load(at.download("lola", "mine_rakow_ctl.lola")).net) ==
        "a=2 b c; t: a -> b; u: 2*b -> c; w: c ->");

  at.click_node("t");
  CHECK(page.shows("#why-chain", "t puts tokens on bb is an input of u"));
  page.click("#tab-properties");
  CHECK(page.shows("#properties", "num_places53changed"));
  CHECK(page.shows("#properties", "boundedyesyespreserved"));

  page.click("#tab-check");
  page.fill("#formula", std::string("AG c = 0") + enter_key);
  CHECK(page.shows("#verdict", "is false"));
  CHECK(page.shows("#shrinkage", "left"));
  page.click("#witness-end");
  CHECK(page.shows("#witness-position", "step 3 of 3"));
  CHECK(page.shows("#picture [data-id=c] .tokens", "●"));
  page.fill("#formula", std::string("AG z = 0") + enter_key);
  CHECK(page.shows("#error", "line 1, column 4"));

  page.click("#tab-play");
  CHECK(at.has_nodes(".enabled", "t,v"));
  for (const char* transition : {"t", "v", "t", "u", "w"})
    at.click_node(transition);
  CHECK(page.shows("#play-status", "Deadlock"));
  page.evaluate(
      "[1, 2].map(() => document.getElementById('undo').click())"); // Faster than the answers come.
  CHECK(at.has_nodes(".enabled", "u"));
  at.click_node("u");
  page.click("#slice-run");
  CHECK(page.shows("[data-algorithm=sequence]", "5 of 9 nodes"));
  CHECK(test::load(at.download("pnml", "mine_sequence.pnml")).net.transition_count() == 2);
}

TEST_CASE("the page keeps markup as text, shows errors, and copes with a large net", "[large]") {
  if (lacks_browser())
    return;
  open_page at;
  test::browser& page = at.page;
  const std::string markup = "<img src=x onerror=alert(1)><script>alert(2)</script>";
  at.paste("net {" + markup + "} pl {" + markup + "} (1) tr {<svg onload=alert(3)>} {" + markup +
           "} -> q");
  REQUIRE(page.shows("#net-title", markup));
  page.type("#search", std::string("q") + enter_key);
  page.type("#search", std::string("img") + enter_key);
  CHECK(page.shows("#chosen", markup));
  CHECK_THAT(test::contents(at.download("svg", "pasted_llorens_prec.svg")),
             test::mentions("&lt;script&gt;") && !test::mentions("<script") &&
                 !test::mentions("<img"));
  page.click("#picture .transition .shape");
  CHECK(page.shows("#why-chain", "<svg onload=alert(3)> puts tokens on q"));
  page.click("#tab-play");
  CHECK(page.shows("#enabled", "<svg onload"));
  at.paste("pl p\ntr t p*" + markup);
  CHECK(page.shows("#error", "pasted, line 2"));
  CHECK(page.evaluate(
            "document.querySelectorAll('img, body script, [onload], [onerror]').length") == "0");

  at.paste("<pnml><net id='a'><place id='p'/></net><net id='b'><place id='q'/></net></pnml>");
  page.click("#error-choices button:last-child");
  CHECK(at.has_nodes(".node", "q"));

  page.click("#tab-slice");
  page.evaluate("(transfer => (transfer.items.add(new File([" +
                cli::json(test::format(test::chain(2000))).text() +
                "], 'chain.pnml')), document.dispatchEvent(new DragEvent('drop', {dataTransfer: "
                "transfer}))))(new DataTransfer())");
  REQUIRE(page.shows("#net-figures", "2,001 places"));
  CHECK(page.evaluate("document.getElementById('undrawn').hidden") == "false");
  page.type("#search", std::string("p10") + enter_key);
  CHECK(page.shows("[data-algorithm=llorens]", "21 of 4,001 nodes"));
  CHECK(test::load(at.download("net", "chain_llorens_prec.net")).net.place_count() == 11);
  page.click("#tab-play");
  page.click("#enabled button");
  CHECK(page.shows("#play-marking", "p0 = 0, p1 = 1"));
}

TEST_CASE("the gallery's nets show what they promise, and the picture obeys the keyboard",
          "[large]") {
  if (lacks_browser())
    return;
  open_page at;
  test::browser& page = at.page;
  page.type("#picture [tabindex='0']", std::string(right_key) + enter_key);
  CHECK(at.has_nodes(".chosen", "P1,P6,P9"));
  const std::string view = "document.getElementById('picture').viewBox.baseVal.width";
  const double whole = std::stod(page.evaluate(view));
  page.type("#picture [tabindex='0']", "+");
  CHECK(std::stod(page.evaluate(view)) < whole);

  page.click("#tab-check");
  for (const auto& [name, verdict] : {std::pair("philosophers", "is true"),
                                      {"workflow", "is false"},
                                      {"mutex", "is true"},
                                      {"pn_example", "is true"}}) {
    page.click(std::string("#gallery option[value^=") + name + "]");
    REQUIRE(page.shows("#net-title", name));
    page.click("#check");
    CHECK(page.shows("#verdict", verdict));
  }
}
