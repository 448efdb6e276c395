"""Towns in OWL. Each is compared with a twin in YAML, which says outright what the ontology leaves to inheritance."""
import json
import random
import re
import signal
import unittest
from pathlib import Path

from program import HAS_RAPTOR, INTERRUPTED, ProgramTest, wait_until

ROOT = Path(__file__).resolve().parents[2]
VOCABULARY = ROOT / "worlds/ontology/town.ttl"
VILLAGE = (ROOT / "worlds/ontology/village.ttl").read_text()
VILLAGE_XML = ROOT / "tests/fuzz/seeds/village.owl"  # village.ttl, as the OWL API saves it
PREFIXES = ("@prefix : <urn:test#> . @prefix town: <urn:simrob:town#> . "
            "@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> . "
            "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n")
XML = """<?xml version="1.0"?>%s
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#"
         xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:town="urn:simrob:town#" xml:base="urn:test">
%s
</rdf:RDF>
"""
WALKER = ':Walker rdfs:subClassOf town:Person ; town:count 1 ; town:at "[0, 0]" ; town:goal "[30, 0]" .\n'
LANE = """
:house a town:Place ; town:at "[0, 0]" ; town:size "[6, 6]" .
:school a town:Place ; town:at "[10, 0]" ; town:size "[4, 4]" .
:lawn a town:Place ; town:at "[0, 10]" ; town:size "[4, 4]" .
"""
LANE_PLACES = [{"name": "house", "at": [0, 0], "size": [6, 6]}, {"name": "lawn", "at": [0, 10], "size": [4, 4]},
               {"name": "school", "at": [10, 0], "size": [4, 4]}]
MORNING = {"clock": "08:00", "duration": "30min", "physics": {"step": 0.1}}


def restriction(name, value, how="hasValue"):
    return f"[ a owl:Restriction ; owl:onProperty town:{name} ; owl:{how} {value} ]"


def some(name, value):
    return restriction(name, value, "someValuesFrom")


@unittest.skipUnless(HAS_RAPTOR, "built without Raptor")
class OntologyTest(ProgramTest):
    def scenario(self, turtle, **keys):
        self.write("town.ttl", PREFIXES + turtle)
        return self.write("owl.yaml", json.dumps({"ontology": "town.ttl", "duration": 10} | keys))

    def outcome(self, *arguments):
        report = self.json("run", *arguments)
        return report["hash"], report["people"]

    def assert_twins(self, turtle, twin, **keys):
        self.write("twin.yaml", json.dumps({"duration": 10} | keys | twin))
        outcome = self.outcome(self.scenario(turtle, **keys))
        self.assertEqual(outcome, self.outcome("twin.yaml"), turtle)
        return {person["name"]: person for person in outcome[1]}

    def error(self, turtle, **keys):
        return self.simrob("run", self.scenario(turtle, **keys), status=2).stderr

    def speed(self, *arguments):
        """Of the one walker."""
        return round(self.outcome(*arguments)[1][0]["distance"] / 10, 1)


class Village(OntologyTest):
    def day(self, scenario, *options, clock="16:58", seed=1):
        return self.outcome(scenario, "--seed", str(seed), "--set", f"clock={clock}", "--duration", "150", *options)

    def test_both_syntaxes_and_any_order_give_the_day_of_the_yaml_twin(self):
        head, *statements = re.split(r"^(?=:\w)", VILLAGE, flags=re.MULTILINE)
        random.Random(1).shuffle(statements)
        shuffled = self.write("shuffled.owl", head + "".join(statements))
        for seed, clock, options in [(1, "07:52", []), (2, "16:58", ["--set", f"ontology={VILLAGE_XML}"]),
                                     (3, "14:00", ["--set", f"ontology={shuffled}"])]:
            with self.subTest(seed):
                twin = self.day("village", clock=clock, seed=seed)
                self.assertGreater(sum(person["distance"] > 10 for person in twin[1]), 30)
                self.assertEqual(self.day("village_owl", *options, clock=clock, seed=seed), twin)

    def test_the_day_is_another_without_an_inherited_need(self):
        self.write("less.ttl", VILLAGE.replace("rdfs:subClassOf :Adult", "rdfs:subClassOf :Resident"))
        self.assertNotEqual(self.day("village_owl", "--set", "ontology=less.ttl")[0], self.day("village")[0])


class Inheritance(OntologyTest):
    @staticmethod
    def state(chance, name, key, value):
        """In one of the ways that OWL has."""
        ways = [f":{name} town:{key} {value} .", f":{name} rdfs:subClassOf {restriction(key, value)} .",
                f":{name} owl:equivalentClass [ owl:intersectionOf ( owl:Thing {restriction(key, value)} ) ] .",
                f":{name} a owl:NamedIndividual , {restriction(key, value)} ."]
        return chance.choice(ways)

    def generated_town(self, chance):
        """Its Turtle, and its twin, or None if it has a conflict. A class's parents come before it."""
        lines = [f':part{i} town:go :{place} ; town:from "08:{i}0" ; town:until "08:{i}5" .'
                 for i, place in enumerate(["school", "lawn", "school"])]
        lines += [f":part{i} a town:DayPart ." for i in range(3)]
        lines += [":C0 rdfs:subClassOf town:Person ; town:home :house ."]
        above, speeds, parts, profiles = [set()], [{}], [set()], []
        for i in range(1, 8):
            parents = chance.sample(range(i), min(i, chance.choice([1, 2, 2])))
            lines += [f":C{i} rdfs:subClassOf :C{parent} ." for parent in parents]
            above.append(set(parents).union(*(above[parent] for parent in parents)))
            parts.append(set().union(*(parts[parent] for parent in parents)))
            # Each class passes on the speeds that are still in the running, by the class that gave them.
            offered = {giver: speed for parent in parents for giver, speed in speeds[parent].items()}
            beaten = set().union(*(above[giver] for giver in offered))
            speeds.append({giver: speed for giver, speed in offered.items() if giver not in beaten})
            if chance.random() < 0.6:
                speeds[i] = {i: chance.choice([0.6, 0.9, 1.2, 1.6])}
                lines.append(self.state(chance, f"C{i}", "speed", speeds[i][i]))
            if chance.random() < 0.4:
                part = chance.randrange(3)
                parts[i].add(part)
                lines.append(self.state(chance, f"C{i}", "day", f":part{part}"))
            if i >= 4:
                lines.append(f":C{i} town:count 1 .")
                day = [{"hours": [f"08:{n}0", f"08:{n}5"], "go": "lawn" if n == 1 else "school"}
                       for n in sorted(parts[i])]
                profiles.append({"name": f"c{i}", "home": "house", "day": day}
                                | {"speed": speed for speed in speeds[i].values()})
        chance.shuffle(lines)
        twin = {"places": LANE_PLACES, "profiles": profiles,
                "people": [{"name": one["name"], "repeat": 1, "profile": one["name"]} for one in profiles]}
        return LANE + "\n".join(lines), twin if all(len(set(one.values())) < 2 for one in speeds[4:]) else None

    def test_generated_hierarchies_agree_with_their_flattened_twins(self):
        towns = [self.generated_town(random.Random(seed)) for seed in range(30)]
        self.assertTrue(3 <= sum(twin is None for _, twin in towns) <= 15)
        for turtle, twin in towns:
            if twin:
                self.assert_twins(turtle, twin, **MORNING)
            else:
                self.assertIn("neither is more specific", self.error(turtle), turtle)

    def test_a_part_of_the_day_replaces_the_one_that_it_refines(self):
        short = f"[ owl:intersectionOf ( :Lessons {restriction('until', json.dumps('08:10:00') + '^^xsd:time')} ) ]"
        people = self.assert_twins(LANE + f"""
            :Lessons rdfs:subClassOf town:DayPart ; town:go :school ; town:from "08:00" ; town:until "12:00" .
            :Pupil rdfs:subClassOf town:Person , {some("day", ":Lessons")} ; town:home :house ; town:count 1 .
            :YoungPupil rdfs:subClassOf :Pupil , {some("day", short)} ; town:count 1 .""", {
            "places": LANE_PLACES,
            "profiles": [{"name": name, "home": "house", "day": [{"hours": ["08:00", until], "go": "school"}]}
                         for name, until in [("pupil", "12:00"), ("young_pupil", "08:10")]],
            "people": [{"name": name, "profile": name, "repeat": 1} for name in ("pupil", "young_pupil")]}, **MORNING)
        self.assertEqual([people[name]["place"] for name in ("pupil_0", "young_pupil_0")], ["school", "house"])

    def test_a_class_of_people_stands_for_its_subclasses_and_a_place_inherits_from_all_its_kinds(self):
        people = self.assert_twins(f"""
            :Staff owl:equivalentClass [ owl:unionOf ( :Cook :Porter ) ] ; rdfs:subClassOf town:Person .
            :Private rdfs:subClassOf town:Place , {restriction("users", ":Staff", "allValuesFrom")} .
            :Muddy rdfs:subClassOf town:Place ; town:criteria [ town:about :mud ; town:weight 2 ] .
            :yard a :Private , :Muddy ; town:at "[5, 0]" ; town:size "[4, 12]" .
            :Cook town:avoids [ town:about :mud ; town:weight 20 ] .
            :ann a :Cook ; town:at "[0, 1]" ; town:goal "[10, 1]" .
            :bob a :Porter ; town:at "[0, 0]" ; town:goal "[10, 0]" ; town:speed 1 .
            :eve a town:Person ; town:at "[0, -1]" ; town:goal "[10, -1]" .""", {
            "places": [{"name": "yard", "at": [5, 0], "size": [4, 12], "users": ["cook", "porter"],
                        "criteria": {"mud": 2}}],
            "profiles": [{"name": "cook", "avoids": {"mud": 20}}, {"name": "porter"}],
            "people": [{"name": "ann", "profile": "cook", "at": [0, 1], "goal": [10, 1]},
                       {"name": "bob", "profile": "porter", "at": [0, 0], "goal": [10, 0], "speed": 1},
                       {"name": "eve", "at": [0, -1], "goal": [10, -1]}]}, duration=30)
        self.assertEqual([people[name]["distance"] > 13 for name in ("ann", "bob", "eve")], [True, False, True])

    def test_a_need_is_inherited_and_met_at_a_narrower_kind(self):
        people = self.assert_twins(LANE + f"""
            :Shop rdfs:subClassOf town:Place . :Bakery rdfs:subClassOf :Shop .
            :oven a :Bakery ; town:at "[-10, 0]" ; town:size "[4, 4]" .
            :Hunger rdfs:subClassOf town:Need , {some("metAt", ":Shop")} ; town:every "PT2M"^^xsd:duration ;
                town:stay "PT1H"^^xsd:duration .
            :Human owl:equivalentClass town:Person ; town:needs :Hunger ; town:home :house .
            :Cook rdfs:subClassOf :Human ; town:count 1 .""", {
            "places": [*LANE_PLACES[:2], {"name": "oven", "at": [-10, 0], "size": [4, 4]}, LANE_PLACES[2]],
            "profiles": [{"name": "cook", "home": "house", "needs": [{"met_at": "oven", "every": 120, "stay": 3600}]}],
            "people": [{"name": "cook", "profile": "cook", "repeat": 1}]}, **MORNING)
        self.assertEqual(people["cook_0"]["place"], "oven")


class Reading(OntologyTest):
    def test_each_property_of_the_vocabulary_is_known_and_reaches_the_reader_of_its_key(self):
        names = re.findall(r"^town:(\w+) a owl:\w+Property", VOCABULARY.read_text(), re.MULTILINE)
        table = (ROOT / "simulator/io/ontology/vocabulary.cpp").read_text()
        self.assertCountEqual(names, re.findall(r'\{"(\w+)", .*Form::', table))
        turtle = LANE + """
            :door a town:Place ; town:area "[[20, 0], [24, 0], [24, 4]]" ; town:height 3 ; town:open true ;
                town:capacity 9 ; town:cost 2 ; town:hours "[08:00, 09:00]" , "[11:00, 13:00]" .
            :till a town:Place ; town:at "[0, -9]" ; town:size "[3, 3]" ; town:yaw "20deg" ; town:use "cashier" .
            :Hurried rdfs:subClassOf town:Mood ; town:pace 1.5 ; town:attention 0.5 .
            :errand town:visit :school , :lawn ; town:else :house ; town:nearest "1"^^xsd:boolean ; town:chance 0.9 ;
                town:stay 60 ; town:hours "[11:00, 13:00]" .
            :C0007 rdfs:subClassOf town:Person ; town:name "guide" ; town:count 1 ; town:home :house ;
                town:day :errand ; town:homeBy "21:00" ; town:radius 0.2 ; town:height 1.8 ; town:colour "red"@en ;
                town:takesBus false ; town:sight 9 ; town:fieldOfView "90deg" ; town:memory "1h" ; town:halfLife 9 ;
                town:knows :school , :door ; town:likes :lawn , [ town:about town:Person ; town:weight -0.5 ] ;
                town:openness 0.1 ; town:conscientiousness 0.2 ; town:extraversion 0.3 ; town:agreeableness 0.4 ;
                town:neuroticism "[0.5, 0.6]" ; town:role "leader" ; town:exit :door ; town:reaction 3 ;
                town:beforeLeaving "[lawn, {wait: 2}]" ; town:mood :Hurried .
            :ann a town:Person ; town:at "[3, 5]" ; town:route "[[8, 5], [3, 5]]" ; town:loop true .
            :bob a town:Person ; town:follows :ann .
            :eve a town:Person ; town:at "[5, 8]" ; town:yaw 1 ; town:guided true ."""
        cashier = {"name": "cashier", "at": [0, -9], "queue": [[0, -8.5], [0, -5]],
                   "states": [{"name": "free", "done": True}]}
        self.assert_twins(turtle, {
            "places": [{"name": "door", "area": [[20, 0], [24, 0], [24, 4]], "height": 3, "open": True, "capacity": 9,
                        "cost": 2, "hours": [["08:00", "09:00"], ["11:00", "13:00"]]}, *LANE_PLACES,
                       {"name": "till", "at": [0, -9], "size": [3, 3], "yaw": "20deg", "use": "cashier"}],
            "moods": [{"name": "hurried", "pace": 1.5, "attention": 0.5}],
            "profiles": [{
                "name": "guide", "home": "house", "home_by": "21:00", "radius": 0.2, "height": 1.8, "colour": "red",
                "day": [{"visit": ["lawn", "school"], "else": "house", "nearest": True, "chance": 0.9, "stay": 60,
                         "hours": ["11:00", "13:00"]}],
                "sight": 9, "field_of_view": "90deg", "memory": "1h", "half_life": 9, "knows": ["door", "school"],
                "likes": {"lawn": 1, "guide": -0.5}, "role": "leader", "exit": "door", "reaction": 3,
                "personality": {"openness": 0.1, "conscientiousness": 0.2, "extraversion": 0.3, "agreeableness": 0.4,
                                "neuroticism": [0.5, 0.6]}, "before_leaving": ["lawn", {"wait": 2}]}],
            "people": [{"name": "ann", "at": [3, 5], "route": [[8, 5], [3, 5]], "loop": True},
                       {"name": "bob", "follows": "ann"}, {"name": "eve", "at": [5, 8], "yaw": 1, "guided": True},
                       {"name": "guide", "profile": "guide", "repeat": 1, "mood": "hurried"}]},
            smart_objects=[cashier], evacuation={"exits": ["door"]}, duration=20,
            events=[{"when": {"time": 5}, "then": {"alarm": True}}])

    def test_the_ways_of_saying_one_speed(self):
        bounds = "( [ xsd:minInclusive 0.49 ] [ xsd:maxExclusive 0.51 ] )"
        ways = [':Walker town:speed "5.0E-1"^^xsd:double , "+0.50"^^xsd:float , " 0.5 "@de .',
                ':pace rdfs:subPropertyOf town:speed . :Walker :pace "1.8km/h" .',
                f":Walker rdfs:subClassOf {some('speed', f'[ owl:withRestrictions {bounds} ]')} .",
                f":Walker rdfs:subClassOf {restriction('speed', 0.5)} , {some('speed', 'xsd:decimal')} , "
                f"{restriction('speed', '[ owl:oneOf ( 0.5 2 ) ]', 'allValuesFrom')} .",
                ":Slow town:speed 0.5 . :Walker rdfs:subClassOf :Slow . # '''\n"
                ':Slow rdfs:comment """It ends with a stop.\n[ \\""" # .\n""" .',
                ":Walker rdfs:subClassOf _:genid1 , [ owl:onProperty :other ; owl:hasValue 2 ] .\n"
                "_:genid1 owl:onProperty town:speed ; owl:hasValue 0.5 .\n"
                "[ a owl:Axiom ; owl:annotatedSource :Walker ; owl:annotatedProperty rdfs:subClassOf ;\n"
                '  owl:annotatedTarget _:genid1 ; rdfs:comment "measured" ] .']
        for way in ways:
            self.assertEqual(self.speed(self.scenario(WALKER + way)), 0.5, way)

    def test_rdf_xml_with_entities_in_any_encoding(self):
        text = XML % ('<!DOCTYPE rdf:RDF [ <!ENTITY town "urn:simrob:town#" > ]>', """
            <owl:Class rdf:about="#Läufer"><town:count>1</town:count><town:at>[0, 0]</town:at>
              <town:goal>[30, 0]</town:goal><rdfs:subClassOf rdf:resource="&town;Person"/>
              <rdfs:subClassOf><owl:Restriction><owl:onProperty rdf:resource="#other"/>
                <owl:hasValue>2</owl:hasValue></owl:Restriction></rdfs:subClassOf>
              <rdfs:subClassOf rdf:nodeID="genid1"/></owl:Class>
            <owl:Restriction rdf:nodeID="genid1"><owl:onProperty rdf:resource="&town;speed"/>
              <owl:hasValue>0.5</owl:hasValue></owl:Restriction>""")
        for encoding, declared in [("utf-8-sig", "UTF-8"), ("utf-16", "UTF-16"), ("latin-1", "ISO-8859-1")]:
            self.write("t.owl", text.replace('"?>', f'" encoding="{declared}"?>').replace("\n", "\r\n"), encoding)
            [walker] = self.outcome("{ontology: t.owl, duration: 10}")[1]
            self.assertEqual((walker["profile"], round(walker["distance"])), ("läufer", 5), encoding)

    def test_the_scenario_and_then_set_are_laid_over_it(self):
        turtle = WALKER + ":Walker town:speed 0.5 . :Runner rdfs:subClassOf town:Person ; town:speed 2 ."
        scenario = self.scenario(turtle, profiles=[{"name": "walker", "speed": 0.8}])
        self.assertEqual(self.speed(scenario), 0.8)
        self.assertEqual(self.speed(scenario, "--set", "profiles.walker.speed=1"), 1)
        self.assertGreater(self.speed(scenario, "--set", "people.walker.profile=runner"), 1.8)
        self.assertGreater(self.speed(self.scenario(turtle, people=[{"name": "walker", "profile": "runner"}])), 1.8)

    def test_files_add_up_and_an_import_that_is_not_listed_is_a_warning(self):
        self.write("more.ttl", PREFIXES + f"<urn:more> a owl:Ontology . :Walker a {restriction('speed', 0.5)} .")
        turtle = WALKER + f"<urn:test> owl:imports <urn:more> , <urn:simrob:town> . :Walker a {restriction('yaw', 0)} ."
        scenario = self.scenario(turtle, ontology=["town.ttl", "more.ttl", str(VOCABULARY)])
        self.assertEqual(self.speed(scenario), 0.5)
        self.assertNotIn("warning", self.simrob("run", scenario).stderr)
        self.assertIn("town.ttl:3: the import <urn:more> is not read", self.simrob("run", self.scenario(turtle)).stderr)

    def test_a_property_in_the_wrong_namespace_is_a_warning(self):
        warning = self.simrob("run", self.scenario(WALKER + ":Walker :speed 0.5 .")).stderr
        self.assertIn("town.ttl:3: <urn:test#speed> is not SimRob's property", warning)

    def test_watch_notices_an_edit(self):
        host = self.start("run", self.scenario(WALKER + ":Walker town:speed 0.5 ."), "--watch", "--json")
        wait_until(lambda: self.read("out").count("\n") == 1)
        self.write("town.ttl", PREFIXES + WALKER + ":Walker town:speed 1 .")
        wait_until(lambda: self.read("out").count("\n") >= 2)
        distances = [json.loads(line)["people"][0]["distance"] for line in self.read("out").splitlines()[:2]]
        self.assertAlmostEqual(distances[1] / distances[0], 2, delta=0.1)
        host.send_signal(signal.SIGINT)
        self.assertEqual(host.wait(60), INTERRUPTED)


class Mistakes(OntologyTest):
    def test_each_names_its_line_and_cause(self):
        for turtle, message in [
            (":Walker town:radius 0.2 ;\n  town:sped 1 .",
             "4: SimRob's vocabulary has no town:sped; did you mean town:speed"),
            (f"\n:Walker a owl:Class ;\n rdfs:subClassOf {restriction('speed', 99)} .", "5: speed: "),
            (':Walker town:speed "[1, fast]" .', "3: speed: "),
            (':Walker town:speed "[1, " .', "3: "),
            (":Walker town:speed 1 , 2 .", "3: 'Walker' has two values of town:speed, 1 and 2"),
            (':Walker rdfs:comment """a\n.\n""" .\n:Walker town:speed 99 .\n:A a :B .', "6: speed: "),
            (":Walker town:capacity 1 .", "3: 'Walker' is a person, and town:capacity does not apply to that"),
            (":Walkr town:speed 1 .", "3: 'Walkr' has town:speed, but is not part of the town"),
            (":Walker rdfs:subClassOf :A . :A rdfs:subClassOf :Walker .", "3: 'Walker' is a subclass of 'A', and"),
            (":Walker town:day :lesons .", "3: the ontology says nothing about 'lesons'"),
            (':Walker town:day [ town:go :x ; town:from "08:00" ] .', "3: from: an unnamed class has no town:until"),
            (":Walker town:avoids [ town:weight 2 ] .", "3: an unnamed class needs both town:about and town:weight"),
            (":Walker town:home :Hut .", "3: home: unknown place 'hut'"),
            (':Walker town:memory "P1Y"^^xsd:duration .', "3: memory: expected a duration in days"),
            (":walker a town:Person .", "3: <urn:test#Walker> and <urn:test#walker> would both be named 'walker'"),
            (":A rdfs:subClassOf :Walker ; town:count 1 ; town:escort :Walker .", "3: escort: an escort must have"),
            (f":Walker a [ owl:unionOf ( :A {some('home', ':B')} ) ] .", "3: a restriction on 'home' under `or`"),
            (f":Walker a {some('speed', '[ owl:withRestrictions ( [ xsd:minInclusive 1 ] ) ]')} .", "both ends"),
            (":Walker a _:x . _:x owl:intersectionOf ( _:x ) .", "3: this expression contains itself"),
            (":Walker a [ owl:intersectionOf :A ] .", "3: expected a list that ends"),
            ("\n\n:Walker town:speed 1\n:Walker town:radius 0.2 .\n:A a :B .", "6: this is not valid Turtle"),
            ("\n:Walker twn:speed 1 .\n:A a :B .", "4: this is not valid Turtle"),
            (":Walker town:speed 1", "this is not valid Turtle"),
            (":Walker :p " + "[ :p " * 5000, "3: brackets are nested more than 100 deep"),
        ]:
            with self.subTest(turtle[:80]):
                self.assertIn("town.ttl:" * message[0].isdigit() + message, self.error(WALKER + turtle))

    def test_what_is_no_town_or_in_another_syntax(self):
        self.write("secret.txt", "1")
        nested = '<!DOCTYPE a [ <!ENTITY a "aaaa"> <!ENTITY b "&a;&a;"> ]>'
        for text, message in [
            ('<?xml version="1.0"?>\n<Ontology xmlns="http://www.w3.org/2002/07/owl#"/>', "OWL/XML"),
            ("Prefix(:=<urn:test#>)\nOntology(<urn:test>)", "functional syntax"),
            ("Prefix: : <urn:test#>\nOntology: <urn:test>", "Manchester syntax"),
            ('[ {\n "@id": "urn:test" } ]', "save it as RDF/XML or Turtle"),
            ("", "this file is empty"),
            (PREFIXES + ":Pizza a owl:Class .", "no places and no people"),
            (XML % ("", "<owl:Class>\n</owl:Thing>"), "t.owl:5: this is not valid RDF/XML"),
            (XML % ("", '<owl:Class rdf:about="#A">\n<town:sped>1</town:sped>\n</owl:Class>'), "t.owl:5: SimRob's"),
            (XML % ('<!DOCTYPE a [ <!ENTITY a SYSTEM "secret.txt"> ]>', ""), "t.owl:1: an entity may stand only"),
            (XML % (nested, ""), "t.owl:1: an entity may stand only"),
            (XML % (f'<!DOCTYPE a [ <!ENTITY a "{"a" * 1000}"> ]>', "&a;" * 100_000), "expand to too much"),
            (XML % ("", '<owl:Class a="/>"><owl:p>' * 50_000), "t.owl:4: elements are nested too deeply"),
            (XML % ("", "<owl:Class " + " ".join(f'owl:a{i}=""' for i in range(9999)) + "/>"), "too many attributes"),
        ]:
            with self.subTest(message):
                self.write("t.owl", text)
                self.assertIn(message, self.simrob("run", "{ontology: t.owl}", status=2).stderr)
        for command in ("run", "inspect"):
            self.assertIn("names it under `ontology`", self.simrob(command, "t.owl", status=2).stderr)

    def test_what_would_take_too_long_is_refused(self):
        doubling = "".join(f"_:x{i} owl:intersectionOf ( _:x{i + 1} _:x{i + 1} ) .\n" for i in range(40))
        self.assertIn("too large after inheritance", self.error(WALKER + ":Walker a _:x0 .\n" + doubling))
        chain = "".join(f":C{i + 1} rdfs:subClassOf :C{i} .\n" for i in range(5000))
        self.assertIn("too large after inheritance", self.error(":C0 rdfs:subClassOf town:Place .\n" + chain))
        self.assertIn("limit of 200000 triples", self.error((":a :b " + "1, " * 1000 + "1 .\n") * 201))


@unittest.skipIf(HAS_RAPTOR, "built with Raptor")
class WithoutRaptor(ProgramTest):
    def test_it_says_what_to_install(self):
        self.assertIn("install libraptor2-dev", self.simrob("run", "village_owl", status=2).stderr)
