// Links as "Copy link" made them in a release. People have these in their notes and on forums, so
// never change one: if it fails, make the page read it again. Add a set for each new version.

export const RELEASED_LINKS = [
  {
    // Wanted: back. Counter 5, offset 2, indoors. Frame 9 is chosen.
    link: "#ff6-battle/1/eJxlkMFqwzAMhl-l6OxDtraM-TbGbr3tOMpwErkzja0guy0h-N0nJ-CW7WbEJ___pxlih8GwI9AzJJcGBA1vGzahJ79pTSoTBTcTEugvaE13hqOC0XCaZDBDML6sHKg7FzAOJGAjjxGxB71rsqrQOw4YK_RUoe3uAfroT4Yr9HyHHn_6NK0LFdreoZcs7SyxN8lRWKSmUUKlu2USCbU6iIILHS5Brsfi5CnEhBwXrb8ea_q_4k0-5qzkcN6FU0kLdAO9V0DWRlz74xV5-rZ04fQDOvEFZcPyIvKafwHPZnuw",
    shows: ["2 of 60 frames (3.3%) give “back”", "Shortest wait: 32 frames", "Frame 9 pincer"],
  },
  {
    // Narshe, with costs. One fight seen, off by a step at most, with danger unknown.
    link: "#ff6-route/1/eJytVN9r2zAQ_leEnjWwFTlO895ug3WMbrQPowTFucQitmRkeQsE_-_75DSpU_C6h4FtfL----50pyP3rgvEl0ceTKjww3-UxFxD1tgdM5Z91b4tiQveEm34Mp0JvtF2R54vE8EL14Y2RreBGljnsFJwHawzmNc6DKA3CQRPLQX4ZFEodbVdvWjmUbF1vtbBODvAPVDj2L22cE-j9Yk8fXjQgR1mkUOS9L3gVtc0eEvQ_thpv2EHCaYK4he3dpAEQMBfV1CnUT8GElzOoTrnEuxRN86bEKtV6QuIYGPkMYRgF5awZFfg0TmPEGfIk2oR4x9drevahXLgN0afxUKeSqr2gn0ivRky5vFMAOGKMsqLmOi7qzaGfCwCfahohzb8PA4NgfXO-DawXQRuEbI3FgfH6RfZALHRxR7eUsjnXlxivhlb4EynvFUqVDr2vz-VMI2_UGKhriKMpVfvraEq1hfnBuTlDeZDx0FMLwipEkqJ4fsseK0xX6CBn8OKDsHr1Tk2GWUZujddxkwKvFeFa_TqTdQbcul_4vbZWpxZ_bc-xAU65UouuXL0PhNyjueSS76X63ViJjqhcnDPx524bQvdTFPLs3-iliXvUburdFuuI8AkuUUm8F7P23mNJ0IEhg0BXBeF62CJdxKRHfYCC4L7SLxcUlKObhv0UvXgHlxFXmMHhlPu7N6633Z1vumC76jv_wAUaZBt",
    shows: ["3 random battles in 121 steps", "11 of 256 seeds fit", "9,326 frames", "6 more steps"],
  },
  {
    // A title, a potion and a release; the keys for cursed plate mail.
    link: "#rogue/1/eJwljU0OhCAMha9i3toTcJWJC8DqECsYWjIL4t2n6K7vr1-HJmUSuA9-FKa9HFhmxEpeCa5DvynvcLjYjOn0iTEj2EJeP7YqtOKeIbFczyS0xKtFlfSta4qHETbPQlaM3B5gt8uLjOdFU8nW5GJ8B_VDZH_SIJS8NRn5vdx_das7Tw",
    shows: [
      "One seed fits",
      "retail-90ff-16Seeds searched3,932,160",
      "“web gok” is monster confusion",
      "7 plate mail",
      "armor class 8 to 10, cursed",
    ],
  },
  {
    // Four members, a leader and a monster's rating.
    link: "#deathlord/1/eJyN0c1ugzAMB_BXmXzm0Kwtg7zB1J223aYJGbBGFCAoCWtLxbvPlE9NmrTbPwmJf9g3aND6K8gb1FgRSHjB2pOtH14N5hBASZiT5f138q7ljYqqlKwD-bFcmY8sZsPSW1OWvMxKdPwdOKpdoe5vfVMJMp6SS86ovKq_QO4CcJ6rPAoOqhtDTheQgo-Khi-FXBovyZDF7hAAZhz6YEG8tV3LYVGYFDVtFFfUbYerYnj4N0NMjHhSHGdEPCIOYkUMuUCXlCbTSaMyDdLblkZYuIE9n9GsLG1S5c22O4VyuOlO9Hd3xHFyPc0uMbr20eoK7z-Bvh1GBI1RztSUw-cI229gJ2XVZmpmHNLsqrAwPFb9T1s40aKZFvZc0pukUJ4b2fc_VNHAjA",
    shows: [
      "Picks locksSuzume147/256",
      "Smashes doorsTetsu105/256",
      "Make Iwao the leader",
      "Being hit",
    ],
  },
  {
    // Take the patch out of CMDS/ROGUE. This disk does not have it in.
    link: "#patch/1/eJyrVirNS8lXsiopKk3VUSpILMlQslJy9nUJ1g_ydw91VaoFALnNCmA",
    disk: "os9/ss35.dsk",
    shows: ["Nothing needs to change", "Found asunpatched"],
  },
  {
    // A steal at level 20 from level 20, for the rare item.
    link: "#ff6-action/1/eJxVjDEOhDAMBP-ydQpEmWec6BCFsSwUERLJWFyB8nfMcQ3t7M6c2FkKaaqIJ4gt1YKI3YQyAsiMeBW9xyyHZMS-awFGuoi9aPhLzpRUPPJJ8-y1AK7b9ssOtSRG88CXiusj9PlMrV2G-y35",
    shows: ["14 of 256 indexes", "Ribbon"],
  },
];

/** The Live tab has no state, and only a server that follows a game has it. */
export const RELEASED_LIVE_LINK = "#live/1/eJyrrgUAAXUA-Q";
