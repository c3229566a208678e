use luckwright_core::Result;
use luckwright_deathlord::plan::{Choice, Jobs, NextLevel, Way};
use luckwright_deathlord::rules::check::Reading;
use luckwright_deathlord::rules::party::{Member, Party};
use serde_json::{Value, json};

/// A level 1 Human Senshi with 10 in everything, but for `keys`.
fn member(name: &str, keys: Value) -> Member {
    let mut member = json!({
        "name": name, "race": "human", "class": "senshi", "level": 1,
        "str": 10, "siz": 10, "dex": 10,
    });
    member.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    serde_json::from_value(member).unwrap()
}

fn party(leader: Option<&str>, members: &[Value]) -> Result<Party> {
    let members = members.iter().zip("ABCDEFG".chars());
    Party::typed(
        None,
        leader,
        members.map(|(keys, name)| member(&name.to_string(), keys.clone())).collect(),
    )
}

fn jobs(leader: Option<&str>, members: &[Value]) -> Jobs {
    Jobs::assign(&party(leader, members).unwrap(), Reading::WIKI)
}

fn who(choice: Option<Choice>) -> Option<usize> {
    choice.map(|choice| choice.member)
}

#[test]
fn only_a_member_with_a_pick_picks() {
    let (novice, master) = (json!({"has_lock_pick": true}), json!({"class": "monk", "level": 40}));
    let both = jobs(None, &[master.clone(), novice]);
    assert_eq!((who(both.lockpick), who(both.lockpick_if_equipped)), (Some(1), Some(0)));
    // A score of 4 for picking, 20 for smashing.
    assert_eq!(both.quicker, Some(Way::Smash));

    let equals =
        jobs(None, &[master, json!({"class": "ninja", "level": 50, "has_lock_pick": true})]);
    assert_eq!((who(equals.lockpick), who(equals.lockpick_if_equipped)), (Some(1), None));
    assert_eq!(equals.quicker, Some(Way::Pick));
}

#[test]
fn only_a_member_who_can_act_is_chosen() {
    let with = |status: Value| {
        let hero =
            json!({"race": "gnome", "str": 18, "dex": 18, "has_lock_pick": true, "status": status});
        let jobs = jobs(None, &[json!({}), hero]);
        [jobs.lockpick, jobs.smash, jobs.search].map(who)
    };
    for status in [json!("paralyzed"), json!("Stone"), json!(0x40), json!(["poisoned", "ashes"])] {
        assert_eq!(with(status), [None, Some(0), Some(0)]);
    }
    assert_eq!(with(json!(["starving", "poisoned", "diseased"])), [Some(1); 3]);
    assert_eq!(jobs(None, &[json!({"status": "dead"})]).quicker, None);
}

#[test]
fn ties_go_to_the_leader_and_the_sturdiest() {
    let jobs = jobs(Some("c"), &[json!({"hp": 5}), json!({"hp": 9}), json!({"hp": 9})]);
    assert_eq!((who(jobs.smash), who(jobs.search)), (Some(1), Some(2)));
}

#[test]
fn the_next_level_counts_those_that_wait() {
    let next = |level, waiting| {
        let member = member("A", json!({"level": level, "levels_waiting": waiting, "xp": 310}));
        NextLevel::of(&member).map(|next| (next.level, next.xp_to_go))
    };
    assert_eq!([next(12, 0), next(12, 1)], [Some((13, Some(290))), Some((14, Some(490)))]);
    assert_eq!([next(12, 2), next(99, 0), next(98, 1), next(99, 255)], [None; 4]);
}

#[test]
fn a_typed_party_is_checked() {
    let key = |leader, members: &[Value]| party(leader, members).unwrap_err().key().unwrap();
    assert_eq!(key(None, &[]), "members");
    assert_eq!(key(None, &vec![json!({}); 7]), "members");
    assert_eq!(key(Some("Z"), &[json!({})]), "leader");
    assert_eq!(key(None, &[json!({}), json!({"level": 0})]), "members[1].level");
    assert_eq!(key(None, &[json!({"levels_waiting": 3})]), "members[0].levels_waiting");
    assert_eq!(key(None, &[json!({"name": " "})]), "members[0].name");
    assert_eq!(key(None, &[json!({"ac": 3, "armor": 3})]), "members[0].ac");
    assert_eq!(party(None, &[json!({"ac": -1})]).unwrap().members[0].armor, Some(11));
}
