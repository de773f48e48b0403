"""The everyday words of a GM's notes, by what they say about the title that they stand in."""

from parley.importers.notes import other_languages as abroad


def _just(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _words(text: str) -> frozenset[str]:
    """Each word, and its plural."""
    words = text.split()
    plurals = (word[:-1] + "ies" if word.endswith("y") else word + "s" for word in words)
    return frozenset([*words, *plurals, *(word + "es" for word in words if word.endswith("s"))])


# What a list of people is called.
PEOPLE = _just(
    """npcs pcs characters people persons personae personalities cast folk townsfolk villagers
    residents inhabitants citizens denizens locals members staff crew individuals figures villains
    antagonists heroes players party roster leaders nobles merchants shopkeepers patrons guards
    cadets guests guides officers suspects survivors prisoners passengers employees hirelings
    retainers henchmen monsters creatures bestiary adversaries notables statblocks gods deities
    names adventurers protagonists personnel vips clergy students teachers peoples peeps who
    leadership hierarchy manifest"""
) | _just(abroad.PEOPLE)
# In one person's note these list others, who have notes of their own.
RELATIONS = _just(
    """allies enemies friends foes family contacts associates rivals companions followers children
    parents siblings relatives acquaintances minions others"""
) | _just(abroad.RELATIONS)
# What only a person has.
PERSONAL = _words(
    """race species ancestry heritage lineage subrace class subclass background alignment gender sex
    pronoun age height weight hair eye skin voice accent mannerism quirk personality appearance look
    trait characteristic ideal bond flaw motivation want fear desire backstory biography bio
    occupation profession job role roleplay roleplaying demeanor demeanour quote stat statistic
    statblock attribute ability score skill feat talent proficiency action reaction attack strike
    spell cantrip spellcasting spellbook save throw sense language speed ac hp hd cr xp initiative
    init perception challenge level lvl immunity resistance vulnerability offense offence defense
    defence tactic str dex con int wis cha strength dexterity constitution intelligence wisdom
    charisma diplomacy bluff persuasion deception insight fort fortitude reflex melee ranged
    multiattack mighty deft smart born birthday deity"""
) | _just(abroad.PERSONAL)
# Headings under which names are not people's.
THINGS = _words(
    """location place item loot treasure equipment gear inventory possession weapon armor armour
    quest hook rumor rumour event session encounter timeline link tag source reference map menu shop
    service faction organization organisation relationship relation connection feature power room
    area landmark building district ware price reward clue secret goal contents todo group related
    see cities towns"""
) | _just(abroad.THINGS)
# A title that ends in one of these is about a place, a body of people or an event.
PLACES = _words(
    """tavern inn city town village hamlet keep castle tower temple shrine church guild order
    company clan tribe gang cult council court kingdom empire forest mountain river lake sea island
    isle coast valley road street quarter ward market dock harbor harbour port manor estate palace
    academy school university library camp fort cave mine ruin dungeon ship store emporium watch
    society league alliance army house hall circle brotherhood campaign chapter act part arc fleet
    navy legion regiment squad squadron band faction family dynasty syndicate cartel corporation
    corp inc industries union coalition federation republic nation realm region province county
    barony duchy land territory row lane alley avenue square plaza bridge gate wall park garden farm
    mill forge smithy bakery shop pub bar saloon lodge hotel casino theatre theater arena college
    institute abbey monastery cathedral chapel sanctum citadel fortress stronghold outpost station
    base headquarters hq barracks prison mansion villa hideout lair tomb crypt sewer cavern swamp
    marsh desert jungle woods hills plains peak pass bay cove plane planet sector system colony
    settlement caravan circus carnival coven conclave enclave assembly senate government ministry
    directorate consortium bureau commission hegemony
    department agency sisterhood force team episode capital metropolis district tent neighborhood
    neighbourhood continent domain fief frontier wilderness wastes grove glade oasis canyon gorge
    ridge reef strait gulf ocean highway trail brewery winery distillery tannery warehouse bazaar
    boutique brothel restaurant cafe diner club bank museum hospital asylum orphanage cemetery
    graveyard catacomb stable ranch cottage cabin hut building lighthouse windmill workshop
    laboratory lab factory shipyard vessel airship galleon group crew party troupe organization
    organisation collective consortium cabal commune congregation fellowship foundation association
    committee bureau division brigade battalion platoon corps unit militia police garrison horde mob
    pack swarm sect cell network movement resistance rebellion mafia household bloodline nobility
    royalty pantheon business battle siege war massacre festival feast ceremony tournament incident
    heist ritual treaty orchard exchange taproom roadhouse haven spire hold"""
) | _just(abroad.PLACES)
# The same, where it comes first, as it does in other languages.
PLACES_FIRST = _just(
    """house clan chapter act part fort castle port mount lake camp team operation"""
) | _just(abroad.PLACES + abroad.PLACES_FIRST)
CLASSES = _words(
    """artificer barbarian bard cleric druid fighter monk paladin ranger rogue sorcerer warlock
    wizard thief mage magic-user illusionist assassin adept aristocrat commoner expert warrior
    alchemist cavalier gunslinger inquisitor magus oracle summoner witch arcanist bloodrager brawler
    hunter investigator shaman skald slayer swashbuckler warpriest champion psion psychic knight
    soldier ninja samurai scout marshal kineticist thaumaturge warlord bbn brd clr drd ftr mnk pal
    rgr rog sor wiz adp ari com exp war"""
)
RACES = _words(
    """elves dwarves half-elves human elf elven dwarf dwarven halfling gnome orc half-orc half-elf
    tiefling dragonborn aasimar goblin hobgoblin kobold drow genasi goliath tabaxi firbolg kenku
    lizardfolk warforged changeling tortle triton bugbear minotaur fairy satyr harengon centaur
    leonin loxodon aarakocra githyanki githzerai shifter kalashtar owlin yuan-ti eladrin duergar
    catfolk ratfolk tengu kitsune leshy dhampir humanoid male female man woman boy girl hobbit ogre
    troll giant dragon vampire werewolf lich ghost hag devil demon fiend angel fey dryad gnoll
    android robot"""
)
SIZES = _words("fine diminutive tiny small medium large huge gargantuan colossal")
TRADES = _words(
    """owner keeper innkeeper barkeep bartender shopkeeper proprietor smith blacksmith merchant
    trader guard captain commander leader head chief mayor lord lady king queen prince princess duke
    baron noble priest priestess sailor pirate bandit spy servant farmer cook baker scholar sage
    daughter son wife husband father mother brother sister widow villain ally friend member agent
    apprentice master mentor mercenary smuggler healer doctor sheriff chef barmaid maid waiter
    waitress bouncer clerk steward butler tailor jeweler herbalist apothecary librarian adventurer
    advisor adviser acolyte ambassador archer archivist armorer artist assistant banker barber
    beggar bodyguard boss brewer broker burglar burgomaster butcher candidate carpenter caretaker
    chieftain child citizen companion consort courier cousin criminal cultist dancer dealer deputy
    diplomat director driver druggist enchanter enforcer engineer entertainer envoy executive
    explorer fence ferryman fisher fisherman fixer follower foreman founder gambler gardener
    gentleman god goddess grandfather grandmother guardian guide gunner guy hacker headmaster heir
    henchman herald hermit historian host informant instructor inventor jailer journalist kid lad
    lass landlord lawyer lover manager matriarch mechanic medic messenger miller miner minister
    monarch musician navigator necromancer nephew niece nobleman noblewoman nun nurse orphan partner
    patriarch patron peasant peddler performer person physician pilot poet politician president
    prisoner prophet receptionist reeve refugee representative researcher rival ruler scientist
    scribe secretary seer senator shepherd sibling singer slave speaker spokesman spymaster squire
    student teacher thug townmaster trainer trapper treasurer tutor twin vendor veteran victim
    worker writer accountant rector spokesperson monarch florist jeweller sorceress
    empress emperor bosun boatswain mate lookout"""
) | _just(abroad.SOMEONE)
# What may stand before a name.
HONORIFICS = _just(
    """sir ser dame lord lady king queen prince princess duke duchess baron baroness count countess
    earl emperor empress mr mrs ms miss madam madame master mistress dr doctor prof professor capt
    captain commander general admiral colonel major lieutenant lt sergeant sgt corporal officer
    marshal warden sheriff constable mayor governor regent chancellor councillor councilor
    magistrate judge chief elder father mother brother sister aunt auntie uncle granny grandma old
    young saint abbot bishop priest priestess inquisitor archmage guildmaster quartermaster warlord
    agent detective private deputy speaker alderman senator minister ambassador consul viscount
    marquis marquess baronet thane jarl sultan khan caliph reverend deacon friar abbess archbishop
    archdruid matron widow nana papa mama baba"""
) | _just(abroad.HONORIFICS)
PRONOUNS = _just("he she his her him who himself herself") | _just(abroad.PRONOUNS)
AND = _just("and &") | _just(abroad.AND)
PARTICLES = _just("the of a an in to at on for from with") | _just(abroad.PARTICLES) | AND
# Words that name nobody, however many of them stand together.
PLAIN = _words(
    """note description summary overview introduction intro history detail info information general
    basic misc miscellaneous other additional important key notable major minor main named known
    current recent early past future new old first last final life death story plot lore status type
    size title name alias aka nickname player character npc pc gm dm sheet block card profile
    identity snapshot document template example untitled readme index home paste pasted text
    standard input file list table page image picture portrait art token combat social physical
    special legendary lair bonus passive saving hit point dice die damage condition tool base total
    modifier mod value rank check dc range reach space movement environment ecology affiliation
    allegiance group attitude disposition residence origin religion knowledge interaction dialogue
    scene moment development use usage tip idea question answer rule mechanic option version update
    log trivia gallery see also related date created updated author tbd unknown unnamed vacant none
    n/a yes no alive dead deceased missing active inactive friendly hostile neutral lawful chaotic
    good evil unaligned true lg ln le ng n ne cg cn ce common unique rare uncommon magic magical
    money gold coin wealth experience hero public private hidden facing plan objective agenda
    purpose behavior behaviour belief weakness like dislike habit hobby clothing build face morale
    touch casting arcane divine innate prepared slot day daily effect success failure critical
    trigger requirement frequency downtime thac0 bab cmb cmd sq sa world setting game appendix
    credit license concept theme fact thing met meeting book about format reminder scope open only
    entry or promise debt view"""
) | _just(abroad.PLAIN)
COMMON = PEOPLE | RELATIONS | PERSONAL | THINGS | PLAIN | PARTICLES | SIZES
# Other ordinary words. A name may have one, but is seldom made of nothing else.
_ORDINARY = _just(
    """able above accept access account accuse achieve acquire across active actual add address
    admire adopt adult advance adventure advice advisor affair affect affiliate after again against
    age agree aid aim air alarm ale all along already also alter always ambush among amount amulet
    analysis ancient anger angle angry animal announce another antique any appear apply approach
    argue arm around arrest arrive arrow artifact ask aspect assess asset assign assist assume
    atmosphere attempt attend attract audience aura author available average avoid awake aware away
    axe baby back bad bag balance bargain barrel battle battlefield be beacon bear beast beat
    beautiful become been beer before begin behind believe belong below bend benefit best betray
    better between beyond big bind birth bite bitter black blade blast bless blind blood blow blue
    board boat body bolt bone boon boot border borrow boss both bottle bottom bound bounty bow box
    brain branch brand brave bread break breath breed bribe brief bright bring broad broken brown
    budget burden burn bury business but buy by cage calendar call calm came can canon cap capture
    care career cargo carry cart carve case cat catch category cause cautious central chain chair
    chamber chance change channel chaos charge chart chase cheap cheat chest child childhood choice
    choose chronicle civil civilian claim clash classic clean clear climate climax climb cloak clock
    close cloth cloud coat code cold collect color colour combine come comfort command comment
    commit communicate compare compete complete complex concern conclude confirm conflict confront
    confuse connect conquer consequence consider conspiracy construct consume contact contain
    content contest context continue contract control conversation convert convince copy core corner
    correct corrupt cost could count counter country courage course cover craft crash create credit
    crime criminal crisis cross crowd crown cruel crystal cultist culture cure curious currency
    curse custom cut cycle dagger danger dare dark data dawn deal dear debt deceive decide decision
    declare decline deep defeat defend define degree delay deliver demand demon deny depend depth
    describe design desk destroy detect determine develop device devil diary did different difficult
    dilemma dinner direct dirty disappear discover discuss disease disguise display distant distinct
    divide do does dog domestic doom door double doubt down draft dragon drama draw dream dress
    drink drive drop drug drunk dry dual during dust duty dynamic each eager ear early earn earth
    east eastern easy eat echo economy edge educate effort element elite emotion employ empty
    enchant end enemy energy engage enhance enjoy enter entity entrance epic equal era error escape
    essence essential establish eternal ethic even ever every evidence exact exchange exclude exile
    exist exit expand expect expedition expense explain exploit explore export expose express extend
    external extra extreme fail fair faith fall fallen false fame familiar famous far fashion fast
    fat fatal fate fault favor favorite favour feed feel fellow female few fiction field fight
    figure fill finance find finish fire firm fish fit five fix flag flame flavor flavour flee flesh
    flight floor flow flower fly focus fog follow food fool foot forbid foreign forget forgive form
    formal former fortune forward found four fragment frame free fresh front frost frozen fruit full
    fun function fund further gain gather gave gem generic gentle genuine gesture get ghost giant
    gift give given glance glass global glory glossary go god goddess golden gone goods gossip got
    govern grand grant grave gray great green greet grey grief ground grow grudge guess guest guilt
    guy had half hand handle handout hang happen happy hard harm harsh has hat hate haunt have
    hazard heal health hear heart heat heaven heavy held hell help here hide hierarchy high
    highlight hill hint hire hit hold hollow holy honest honor hope horror horse host hot hour how
    hunger hunt hurt ice identify ignore illness immediate impact import impression improve incident
    include income increase independent indicate individual influence inform inherit initial injury
    inner innocent inside inspire instant instruct insult intend interest internal intimidate into
    intrigue introduce investigate invite involve iron is issue it jewel join joke journal journey
    judgement just justice keep kept kid kidnap kill kind kiss knew knife know lack late later
    latest laugh launch law layer layout lead learn leave led left legacy legal legend less lesser
    lesson letter leverage lie light limit line listen little live load local locate lock logic lone
    long loose lose lost lot love low loyal luck machine mad made mail maintain make manage manner
    many margin mark marry mask mass master material matter mature may meal mean measure media
    medical meet memory men mental mention mercy message metal method middle midnight might
    milestone military mind mirror mission mist mistake mix mode moderate modern modify money
    monitor monster month mood moon moral more morning mortal most motive motto mount mouth move
    much murder music must mutual my mysterious mystery myth naked narrative nation native natural
    nature near need negative negotiate nerve never news next nice night nightmare noise normal
    north northern nose not notice novel now number oath object oblige observe obsess obstacle
    obtain obvious occasion odd off offer official often omen once one ongoing operate opinion
    opportunity oppose optional ordinary organize original our out outcome outer outfit outline
    outside over overall owe own pact pain paint pair pale paper parent partial partner passage
    passion path patient patrol pattern pay peace penalty pending perfect perform period permanent
    permit person personal perspective pet phase philosophy phrase pick piece pit plague plain plant
    play pleasure pocket point poison policy polite politic political poor popular portal portray
    position possess possible post potential potion practice praise pray precious prefer premise
    prep prepare presence present pressure pretend pretty prevent previous pride primary prime
    principle prior priority prize problem process produce product profit progress project prologue
    prompt proof proper property prophecy propose protect proud prove provide pull punish purchase
    pure pursue push put puzzle quality quick quiet rage raid rain raise random rapid rat rate raw
    react read ready real reason rebel recall recap receive recipe recognize recommend record
    recover recruit recur red reduce refer reflect refugee refuse regard regret regular relate
    release relevant relic relief rely remain remark remember remove repair repeat replace report
    represent reputation request require rescue research reserve resist resolve resource respect
    response rest result retire retreat return reveal revenge review rhythm rich riddle ride right
    ring rise risk ritual rival rob robe rock roll romance romantic roof root rope rough round route
    routine royal rude run rune sacred sacrifice sad safe said sail sale salt same sample sand saw
    say scale scar scare scenario schedule scheme science scream scroll seal search season seat
    second secondary section secure security see seek seem seen select self sell send senior sent
    sentence separate sequence serious serve set settle several severe shadow shape share sharp
    shield shift shine shock shoot short shot should show sick side sight sign signal signature
    significant silence silent silver similar simple sin since single sit situation sketch skull sky
    slave sleep slow smell smile smoke sneak snow so soft solid solution solve some song sorrow sort
    soul sound south southern spare speak specialty specific speech spend spirit split spot spread
    spring stage stake stand standard star start state stay steal steel step stick still stock stone
    stop store storm strange stranger strategic strategy stress strict strike strong structure
    struggle student study stuff stunt style subject substance subtle succeed sudden suffer suggest
    suit summer summon sun supernatural supply support supreme surface surprise surrender surround
    survive suspect suspicion swear sweet sword symbol symptom tactical tail take tale talk tall
    target task taste tattoo tax teach teacher tear technique technology tell temper temporary tend
    tension term terrible terror test than that theft their them then theory there they thief thin
    think third this thought thread threat threaten three throne through thug thunder tie tier time
    tip tire today together told toll tone tongue too took tooth top topic torture tough tour trace
    track trade tradition tragedy train transform transport trap travel traveler traveller treat
    tree trial trick triumph trophy trouble trust truth try turn twin twist two typical ugly
    ultimate undead under uniform unite universe unlock until unusual up upcoming upgrade upper
    urban us useful usual vague valuable vampire variant variety various vast vault vehicle
    vengeance very veteran vice victim victory violence virtue visible vision visit visitor visual
    vital vote vow voyage wait wake walk wand wander warm warn was wash water wave way we weak wear
    weather week weird welcome well went were west western what wheel when where which while whisper
    white whole why wide wild will win wind wine wing winter wise wish with within without witness
    wolf women wonder wood word work worker worry worship worst worth would wound wrath write wrong
    year yellow yet you your youth zone"""
)
EVERYDAY = COMMON | TRADES | PLACES | RACES | CLASSES | HONORIFICS | PRONOUNS | _ORDINARY
EVERYDAY |= PLACES_FIRST
