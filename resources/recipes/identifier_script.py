"""Invented lines from consultations, with each identifier marked as [kind words]. Written by a language model.

Even lines are for tuning, and odd ones for the report. Titles, weekdays, doses and ages under 90 are not identifiers.
"""

LINES = """
Good morning, I'm Doctor [name Helen Prescott], and I'll be seeing you today instead of your usual doctor.
Hello, my name is [name Daniel Okafor], and I work with the community team here in [place Sheffield].
I haven't been sleeping well since [name Margaret] moved back to [place Glasgow] to be near her son.
My sister [name Priya] keeps telling me that I should get out of the house more often.
I was born on the [date fourteenth of March nineteen sixty two], in a small town near [place Limerick].
Can I just check your date of birth? It's [date October third nineteen eighty seven], is that right?
The best number to reach me on is [number five five five, oh one four seven], usually in the evening.
You can ring my mobile, it's [number oh seven seven double oh, nine double oh, four one two], any time.
We live at [address forty two Maple Avenue], just across the road from the school.
They moved me to a flat at [address seventeen Harrow Road] after the fire, and I hate it there.
I take fifty milligrams of sertraline in the morning, and it makes me feel a bit sick.
Most nights I get about four or five hours, and then I lie awake until the alarm goes.
My email is [email j dot harris at gmail dot com], but I don't check it very much.
Send the letter to [email maria lopez seven at outlook dot com] and I'll print it at work.
My mother is [age ninety four] now, and I'm the only one who looks after her.
He turned [age ninety one] last winter, and he still insists on driving to the shops.
I worked at [organisation Barclays] for eleven years before they closed our branch in [place Swindon].
After I lost the job at [organisation Tesco], I stopped seeing [name Kevin] and the others.
[name Tomasz] said I was being dramatic, and we haven't spoken since [date January].
[name Aisha], could you tell me a little about how the last two weeks have been?
Your hospital number is [number four eight two nine one seven three], if they ask at the desk.
I have your record here, number [number K seven three, five five two eight], from the last admission.
I was admitted to [organisation Saint Vincent's Hospital] on [date June ninth], and stayed for a week.
She was treated at the [organisation Mayo Clinic] in [date twenty nineteen], but it came back.
It feels like there's a weight on my chest, and nothing I used to enjoy seems worth it.
On a scale of one to ten, I'd say my mood has been about a three this week.
My daughter [name Chloe] is at [organisation Durham University], so the house is very quiet.
Our youngest, [name Mateo], has just started at [organisation Lincoln Elementary School], and he loves it.
I saw Doctor [name Nguyen] about my back, and she sent me on to Mister [name Abernathy].
Thank you for coming in, Missus [name Kowalski]. I know that it's a long way from [place Dundee].
The surname is [name Brandt], that's [name B R A N D T], like the footballer.
It's under [name Mehta], spelled [name M E H T A], and it should be on your list.
We were married on [date the second of May two thousand and four], and it rained all day.
The funeral was on [date the twenty first of November], and I couldn't bring myself to go.
I grew up in [place Fresno], but we moved to [place Tacoma] when I was twelve.
My brother drives up from [place Albuquerque] once a month, and he brings [name Rosa] with him.
Do you ever have thoughts that you would be better off dead, or of hurting yourself?
I may have missed a few doses, but I will try to be better about it.
My postcode is [address S W four, seven J R], and the pharmacy is just around the corner.
The address is [address nine hundred Oakwood Drive, apartment twelve], on the second floor.
I told [name Bill] that I needed some time off, and he said he would talk to [name Grace].
I think [name Mark] means well, but [name Hope] is the only one who really listens to me.
Her number is [number two one two, five five five, oh one nine eight], if you need to call her.
My insurance number is [number eight eight four one, two two nine oh], and the card is in my bag.
My grandfather lived to be [age a hundred and two], and he never saw a doctor.
I'm [age ninety three] years old, and I've buried most of the people that I knew.
I used to talk to [name Siobhan] every day, until she took that job with [organisation Google].
Then [name Dmitri] left for [place Toronto], and I didn't know anybody else in the building.
We tried Prozac first, and then Zoloft, but neither of them did very much for me.
My father had Parkinson's for the last ten years, and I think that wore us all out.
You can write to [email k underscore patel at yahoo dot co dot U K] if anything changes.
It's [email tom dot baker at hotmail dot com], all in lower case, with no spaces.
The next appointment is on [date February twelfth], with my colleague [name Fatima Rahman].
Let's meet again on [date the eighth of August], and I'll ask [name Joanne] to book it.
My manager, [name Greg Sullivan], has been on my back ever since the merger with [organisation Siemens].
I drove a truck for [organisation FedEx] out of [place Memphis] until my knee gave out.
We spent the summer with [name Yusuf] and [name Leila] at their place outside [place Izmir].
I ran into [name Wei Chen] at the market in [place Camden], and I just started crying.
I get up at seven, feed the dog, and then I usually go straight back to bed.
I'm forty six, and I feel as if I've done nothing at all with my life.
It all started after the accident on [date April fifth twenty twenty one], on the way to [place Leeds].
I stopped drinking in [date September twenty eighteen], the week that [name Oliver] was born.
My social security number is [number nine eight seven, six five, four three two one], I think.
The reference on the letter is [number A B nine four one six two], at the top of the page.
She lives at [address three Willow Close] in [place Banbury], with her new partner.
We had a house on [address Chestnut Street] in [place Dayton], before the bank took it.
Is it all right if I call you [name Beth], or do you prefer [name Elizabeth]?
Well, [name Andre], that sounds like a very hard thing to have carried on your own.
My ex husband, [name Rajesh], still has the children every other weekend.
My neighbour, Mister [name Fitzgerald], found me on the kitchen floor and called the ambulance.
Have you noticed any change in your appetite, or have you lost any weight recently?
By Friday I'm so tired that I spend the whole weekend on the sofa with the curtains shut.
I volunteer at the [organisation Salvation Army] on Mondays, with a woman called [name Noreen].
I go to a group at [organisation Trinity Baptist Church], which [name Marcus] told me about.
Aunt [name Winifred] is [age ninety seven], and she's sharper than any of us.
At [age ninety], my dad decided that he wanted to go back to [place Jamaica].
The crisis line is [number oh eight hundred, five five five, one two one], and it's open all night.
Call the ward on [number four one five, five five five, two six seven one] and ask for [name Denise].
I was discharged from [organisation Riverside Medical Center] on [date the thirtieth of July].
They transferred me to [organisation Northfield General Hospital] in [date December], just before the snow.
[name Kwame] and I used to play football together, back when we both lived in [place Peckham].
[name Ingrid] thinks I should sell the house and move closer to her in [place Bergen].
My work address is [email s wilson at brightpath dot org], but please don't use that one.
Try [email anna nineteen ninety at icloud dot com], because the old one was hacked.
I know that it doesn't make sense, but I keep thinking that it was all my fault.
We could go up to a hundred milligrams, and see how you are in six weeks.
The form says [date oh six, eleven, seventy five], but they have the day and month swapped.
My birthday is [date March the first], and nobody called, not even [name Stephen].
My son [name Jamal] is in the army, and he's stationed at [place Fort Bragg] at the moment.
My wife, [name Carmen], works nights at [organisation Walmart], so we hardly see each other.
The zip code is [address nine four one one oh], and we've been there for six years.
Post it to [address two fifteen North Baker Street], care of my cousin [name Lucy].
I spoke to [name Hiroshi Tanaka] in the pharmacy, and he said to ask you about it.
The social worker, [name Naomi Goldberg], came round twice, but I didn't answer the door.
I had a panic attack on the train to [place Brighton], and [name Ellie] had to come and get me.
We lost the farm near [place Wichita] in [date nineteen ninety eight], and he never got over it.
When things get bad, what do you usually do to get yourself through the day?
It's hard to concentrate. I read the same page three or four times and nothing goes in.
I keep dreaming about [name Frank], and when I wake up I forget that he's gone.
Sometimes I hear [name Nadia] calling from the other room, although I know that she isn't there.
My patient number is [number six oh three, nine nine one, four seven], according to this card.
The policy number is [number seven seven two oh five eight one], and it's with [organisation Aetna].
I studied nursing at [organisation Boston College], and then I went to work in [place Vermont].
I did two years at [organisation Deloitte] in [place Chicago], and that's when the headaches began.
This is Doctor [name Samuel Adeyemi], recording a session with [name Laura Bennett] on [date May sixteenth].
Today is [date the fourth of April], and I'm here with [name Peter Lindqvist] and his wife [name Astrid].
Her husband is [age ninety six] years old, and he can't be left alone any more.
She died at the age of [age ninety nine], in a care home in [place Torquay].
My friend [name Zoe] lets me stay at [address eighty eight Station Road] when things are bad at home.
We rent a room at [address six Kingfisher Lane], from a man named [name Alberto].
I don't want to be a burden to anyone, so I just say that I'm fine.
Some people find that a short walk after lunch helps, even if it's only ten minutes.
Ever since [name Connor] was arrested in [date October], I've been jumping whenever the phone rings.
I asked [name Mei Ling] to hold on to my tablets, because I didn't trust myself.
The office number is [number oh two oh, seven nine four six, oh three two one], during the day.
My home phone is [number six one seven, five five five, oh one one three], but I never pick up.
Her email is [email ruth dot ellis at btinternet dot com], and she's happy to be contacted.
You could copy in [email d kim at stanford dot E D U], who is my adviser.
Nurse [name Patel] took my blood on [date the nineteenth of January], and I haven't heard anything.
Professor [name Hargreaves] saw me once in [place Oxford], and he said that it was stress.
My twins, [name Noah] and [name Isla], don't understand why I'm always in bed.
The boys, [name Ethan] and [name Luca], have been staying with their grandmother in [place Naples].
[name Hannah] and [name George] came down from [place York] on [date May twentieth], and we argued the whole time.
[name Victor] and [name Amara] flew in from [place Lagos] on [date July seventh], and I barely said a word.
I was seeing [name Ruth Castellano] at the [organisation Tavistock Centre] until [date February twenty twenty].
I was with [name Paul Whitaker] at [organisation Kaiser Permanente] until [date November twenty sixteen].
No, not [name Jon], I mean [name Jonathan Reyes], the one who works at [organisation Boeing].
Um, it was [name Sandra], or maybe [name Colin], one of the people from [organisation Starbucks] anyway.
I left [place Poland] in [date two thousand and six], and [name Agnieszka] followed a year later.
We came from [place Guatemala] in [date nineteen ninety three], when [name Diego] was a baby.
Okay, [name Tom], I'll write to Doctor [name Singh] at [organisation Elmwood Surgery] this afternoon.
Right, [name Karen], I'll phone Doctor [name Murphy] at the [organisation Lakeside Clinic] tomorrow.
[name Ahmed]'s mother is [age ninety two], and she lives with us in [place Bradford].
[name Julie]'s father is [age ninety five], and he's moving in with us in [place Tucson].
It's [name Olga Petrova], born [date August twenty third nineteen fifty], of [address five Cedar Court].
It's [name Henry Dubois], born [date the tenth of June nineteen seventy], of [address sixty Park Lane].
I miss [name Rose], and I miss [name Arthur], and I miss the house in [place Whitby].
I blamed [name Dean], then I blamed [name Yvonne], and then I went back to [place Cardiff].
My sponsor is [name Terrence], and his number is [number five five five, oh one six two].
My carer is [name Blessing], and her number is [number five five five, oh one eight nine].
They sent me to [organisation Broadmoor] on [date September first], and [name Neil] never visited.
I started at [organisation Amazon] on [date December eleventh], and [name Shauna] was my supervisor.
""".strip().splitlines()
