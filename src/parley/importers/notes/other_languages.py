"""The words of `vocabulary` in the other languages that GMs most often write in.

Each line is one language or a few. A word that is also a likely name is left out.
"""

PEOPLE = """
    nscs nichtspielercharaktere charaktere figuren personen spieler spielercharaktere helden götter
    mitglieder bewohner einwohner leute persönlichkeiten antagonisten schurken gegner angestellte
    pnj pnjs pjs personajes personas jugadores miembros integrantes habitantes villanos héroes
    dioses personagens pessoas jogadores membros moradores vilões heróis deuses pdms
    personnages personnes joueurs membres habitants personnalités héros dieux équipage
    png personaggi persone giocatori membri abitanti eroi
    personages spelers leden inwoners bewoners
    personer karaktärer karakterer spillere spelare medlemmer medlemmar hahmot henkilöt jäsenet
    postacie postaci gracze członkowie mieszkańcy osoby postavy hráči členové obyvatelé
    karakterek szereplők tagok njk njkk
    персонажи жители члены участники игроки люди герои нпс нип персонажі учасники гравці
"""
RELATIONS = """
    verbündete feinde freunde kontakte begleiter aliados enemigos amigos contactos inimigos contatos
    alliés ennemis amis alleati nemici amici bondgenoten vijanden sojusznicy wrogowie
    союзники враги друзья
"""
PERSONAL = """
    rasse klasse beruf geschlecht gesinnung aussehen persönlichkeit eigenschaften werte
    attribute fertigkeiten aktionen zauber sprachen stufe größe haare augen stimme tp rk
    raza clase edad rol género alineamiento apariencia personalidad ocupación profesión trasfondo
    rasgo rasgos acciones tácticas atributos habilidades idiomas sentidos hechizos nivel ca pg pv
    raça classe idade gênero alinhamento aparência personalidade ocupação profissão ações perícias
    âge rôle sexe alignement apparence personnalité métier caractéristiques compétences niveau
    razza età ruolo allineamento aspetto personalità azioni tratti abilità incantesimi livello
    leeftijd beroep uiterlijk udseende ålder utseende luokka ikä ulkonäkö
    klasa wiek wygląd zawód poziom povolání věk vzhled dovednosti úroveň kaszt szint
    раса класс возраст пол роль внешность характер мировоззрение навыки уровень клас вік рівень
"""
THINGS = """
    orte standort schauplätze gegenstände ausrüstung inventar beute gerüchte fraktionen ziele
    ereignisse beziehungen geheimnisse aufträge dienstleistungen
    lugar lugares ubicación ubicaciones objetos equipo inventario misiones facciones relaciones
    objetivos secretos eventos locais itens equipamento inventário missões facções relações segredos
    lieu lieux objets équipement inventaire quêtes rumeurs objectifs
    luogo luoghi oggetti equipaggiamento missioni fazioni relazioni obiettivi segreti
    locatie locaties plaatsen voorwerpen steder platser udstyr paikat varusteet
    miejsca lokacje przedmioty ekwipunek místa předměty helyszínek tárgyak
    места локации предметы инвентарь снаряжение квесты фракции отношения цели
"""
# The name of a place or a group ends in one of these, or opens with one of either list.
PLACES = """
    orden kult gilde bruderschaft familie haus stadt dorf burg turm tempel taverne gasthaus laden
    schmiede königreich bande akademie kirche
"""
PLACES_FIRST = """
    culto gremio hermandad familia casa ciudad pueblo castillo torre templo taberna posada tienda
    reino consejo iglesia bosque imperio
    ordem guilda irmandade família cidade castelo estalagem loja conselho igreja floresta império
    ordre culte guilde confrérie famille maison ville château auberge royaume conseil église forêt
    ordine gilda famiglia città castello tempio locanda regno consiglio chiesa
    zakon gildia rodzina miasto zamek karczma řád cech město hrad
    орден культ клан гильдия дом город храм команда семья деревня замок таверна совет
"""
# Races, classes and trades.
SOMEONE = """
    mensch menschen elfe elfen elfin zwerg zwerge zwergin halbling halblinge halbelf halbork
    magier magierin zauberer krieger kriegerin kämpfer schurke barde kleriker druide waldläufer
    mönch wirt wirtin händler händlerin schmied wache anführer anführerin mitglied besitzer
    besitzerin tochter sohn mutter vater bruder schwester
    humano humana elfo elfa enano enana mediano mago maga guerrero guerrera pícaro bardo clérigo
    druida hechicero brujo bruja tabernero posadero herrero comerciante mercader guardia líder dueño
    dueña hija hijo esposa hermano hermana mujer hombre
    anão anã guerreiro ladino feiticeiro taverneiro ferreiro mercador dono filha filho irmão irmã
    humain humaine nain naine magicien guerrier roublard prêtre prêtresse aubergiste forgeron
    marchand marchande fille fils femme homme
    umano umana nano guerriero chierico oste fabbro mercante figlia figlio
    человек эльф эльфийка дварф гном маг воин жрец торговец кузнец трактирщик глава дочь сын
"""
HONORIFICS = """
    herr frau graf gräfin könig königin prinz prinzessin fürst fürstin herzog herzogin
    bürgermeister bürgermeisterin hauptmann kapitän meister meisterin priester priesterin
    don dona doña señor señora príncipe princesa duque duquesa condesa barón alcalde capitán
    capitana comandante padre madre maestro sacerdote sacerdotisa
    senhor senhora rainha lorde barão prefeito capitão mestre
    monsieur seigneur roi reine duc duchesse comte comtesse capitaine maître frère père mère
    signor signora duca contessa sindaco capitano
    koning koningin burgemeester kapitein konge dronning kung król królowa kapitan král
    лорд леди сэр король королева принц принцесса граф барон герцог капитан мастер отец брат сестра
"""
PRONOUNS = "él ella ele ela elle lui lei er ihn ihm hij zij hun hän он она его её він вона"
PARTICLES = """
    de del della di da du la le les van von vom der die das den dem al el los las il lo y do dos des
    het ter ten zu zum zur af av ap bin ibn ben
"""
# Between two names.
AND = "und y e et en og och ja és i и і та"
# Words that open a sentence, and never a name.
OPENERS = """
    er sie ein eine einer seine ihre wurde wird kann für nach wenn sus tiene está fue para seu foi
    une ses elle ils dans avec pour sono hanno een zijn heeft он она это его её если
"""
PLAIN = """
    beschreibung geschichte hintergrund notizen übersicht allgemeines zusammenfassung informationen
    wichtige weitere andere bekannte sonstige sonstiges unbekannt unbenannt verstorben hinweise
    descripción historia notas resumen información lista índice inicio otros principales importantes
    descrição história resumo informações início outros principais
    histoire résumé informations liste autres principaux importants divers
    descrizione storia informazioni elenco altri principali importanti
    beschrijving geschiedenis overzicht overige beskrivelse beskrivning historie kuvaus muut
    opis informacje notatki inne inni popis poznámky ostatní leírás egyéb
    описание история заметки информация список другие прочие важные основные опис історія
"""
